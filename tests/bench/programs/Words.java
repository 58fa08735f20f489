import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** Text processing as homework does it: splitting, counting, indexing, sorting and formatting. */
public class Words {
    static final int ROUNDS = 45;

    static String line(Random random) {
        StringBuilder line = new StringBuilder();
        for (int word = 0; word < 10; word++) {
            line.append((char) ((word == 0 ? 'A' : 'a') + random.nextInt(12)));
            for (int left = random.nextInt(3); left >= 0; left--) line.append("aeinst".charAt(random.nextInt(6)));
            line.append(' ');
        }
        return line.toString();
    }

    static String report(List<String> lines) {
        Map<String, Integer> counts = new HashMap<>();
        Map<String, List<Integer>> index = new TreeMap<>();
        for (int number = 0; number < lines.size(); number++) {
            for (String word : lines.get(number).trim().toLowerCase().split(" ")) {
                counts.put(word, counts.getOrDefault(word, 0) + 1);
                index.computeIfAbsent(word, key -> new ArrayList<>()).add(number);
            }
        }
        List<String> words = new ArrayList<>(counts.keySet());
        Collections.sort(words);
        words.sort((one, other) -> counts.get(other) - counts.get(one));
        List<String> rows = new ArrayList<>();
        for (String word : words.subList(0, 40)) {
            rows.add(String.format("%-6s%4d ", word.toUpperCase(), counts.get(word)) + index.get(word));
        }
        return String.join("\n", rows);
    }

    public static void main(String[] args) {
        double scale = args.length > 0 ? Double.parseDouble(args[0]) : 1.0;
        Random random = new Random(1);
        long checksum = 0;
        for (int round = 0; round < ROUNDS * scale; round++) {
            List<String> lines = new ArrayList<>();
            for (int i = 0; i < 200; i++) lines.add(line(random));
            checksum = checksum * 31 + report(lines).hashCode();
        }
        System.out.println(checksum);
    }
}
