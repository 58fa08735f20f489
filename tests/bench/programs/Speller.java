import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.StringJoiner;
import java.util.TreeMap;

/** A spelling corrector: it searches a trie for the words within two edits, and picks the likeliest. */
public class Speller {
    static final int SENTENCES = 110;
    static final int WORDS = 8000;
    static final int MOST_EDITS = 2;
    static final String[] ONSETS = {"b", "c", "d", "f", "g", "l", "m", "n", "p", "r", "s", "t", "st", "tr", "ch", ""};
    static final String[] VOWELS = {"a", "e", "i", "o", "u", "ea", "ou"};
    static final String[] ENDINGS = {"", "", "s", "ed", "ing", "ly", "tion", "r"};

    record Suggestion(String word, int edits, int frequency) {
        static final Comparator<Suggestion> BEST_FIRST = Comparator.comparingInt(Suggestion::edits)
                .thenComparing(Comparator.comparingInt(Suggestion::frequency).reversed())
                .thenComparing(Suggestion::word);
    }

    /** One row of the table of edit distances, between a prefix in the trie and each prefix of the typed word. */
    static class Distances {
        private final String typed;
        private final int[] costs;

        Distances(String typed) {
            this.typed = typed;
            this.costs = new int[typed.length() + 1];
        }

        static Distances start(String typed) {
            Distances row = new Distances(typed);
            for (int i = 0; i < row.costs.length; i++) row.costs[i] = i;
            return row;
        }

        Distances after(char letter) {
            Distances next = new Distances(typed);
            next.costs[0] = costs[0] + 1;
            for (int i = 1; i < costs.length; i++) {
                int replace = costs[i - 1] + (typed.charAt(i - 1) == letter ? 0 : 1);
                next.costs[i] = Math.min(replace, Math.min(costs[i], next.costs[i - 1]) + 1);
            }
            return next;
        }

        int total() {
            return costs[costs.length - 1];
        }

        boolean isPromising() {
            for (int cost : costs) {
                if (cost <= MOST_EDITS) return true;
            }
            return false;
        }
    }

    static class Trie {
        private final Map<Character, Trie> children = new TreeMap<>();
        private String word;
        private int frequency;

        void add(String text) {
            Trie node = this;
            for (char letter : text.toCharArray()) node = node.children.computeIfAbsent(letter, unused -> new Trie());
            node.word = text;
            node.frequency++;
        }

        boolean contains(String text) {
            Trie node = this;
            for (int i = 0; i < text.length() && node != null; i++) node = node.children.get(text.charAt(i));
            return node != null && node.word != null;
        }

        void search(Distances row, List<Suggestion> found) {
            if (word != null && row.total() <= MOST_EDITS) found.add(new Suggestion(word, row.total(), frequency));
            if (!row.isPromising()) return;
            for (Map.Entry<Character, Trie> child : children.entrySet()) {
                child.getValue().search(row.after(child.getKey()), found);
            }
        }
    }

    enum Slip {
        DROP {
            void apply(StringBuilder word, int at, char letter) {
                word.deleteCharAt(at);
            }
        },
        INSERT {
            void apply(StringBuilder word, int at, char letter) {
                word.insert(at, letter);
            }
        },
        REPLACE {
            void apply(StringBuilder word, int at, char letter) {
                word.setCharAt(at, letter);
            }
        };

        abstract void apply(StringBuilder word, int at, char letter);
    }

    private final Trie dictionary = new Trie();
    private int corrections;

    Optional<String> suggest(String typed) {
        List<Suggestion> found = new ArrayList<>();
        dictionary.search(Distances.start(typed), found);
        return found.stream().min(Suggestion.BEST_FIRST).map(Suggestion::word);
    }

    String correct(String sentence) {
        StringJoiner result = new StringJoiner(" ");
        for (String word : sentence.toLowerCase(Locale.ROOT).split(" ")) {
            if (dictionary.contains(word)) {
                result.add(word);
            } else {
                result.add(suggest(word).orElse(word));
                corrections++;
            }
        }
        return result.toString();
    }

    static <T> T pick(Random random, T[] choices) {
        return choices[random.nextInt(choices.length)];
    }

    static String invent(Random random) {
        StringBuilder word = new StringBuilder();
        for (int syllables = 2 + random.nextInt(2); syllables > 0; syllables--) {
            word.append(pick(random, ONSETS)).append(pick(random, VOWELS));
        }
        return word.append(pick(random, ENDINGS)).toString();
    }

    static String mistype(Random random, String word) {
        StringBuilder typed = new StringBuilder(word);
        pick(random, Slip.values()).apply(typed, random.nextInt(word.length()), (char) ('a' + random.nextInt(26)));
        return typed.toString();
    }

    public static void main(String[] args) {
        double scale = args.length > 0 ? Double.parseDouble(args[0]) : 1.0;
        Random random = new Random(23);
        Speller speller = new Speller();
        String[] words = new String[WORDS];
        for (int i = 0; i < WORDS; i++) {
            words[i] = invent(random);
            speller.dictionary.add(words[i]);
        }
        long checksum = 0;
        for (int round = 0; round < Math.max(1, SENTENCES * scale); round++) {
            StringJoiner sentence = new StringJoiner(" ");
            for (int i = 0; i < 12; i++) {
                String word = pick(random, words);
                sentence.add(random.nextInt(4) == 0 ? mistype(random, word) : word);
            }
            checksum = checksum * 31 + speller.correct(sentence.toString()).hashCode();
        }
        System.out.println(speller.corrections + " " + checksum);
    }
}
