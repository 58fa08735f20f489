import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes documents as JSON and parses them again: recursive descent, strings, boxes and small collections. */
public class Json {
    static final int ROUNDS = 110;
    static final String[] WORDS = {"id", "name", "tags", "owner", "size", "line\nbreak", "a \"quote\"", "children"};

    static int seed = 3;

    static int random(int bound) {
        seed = seed * 1664525 + 1013904223;
        return (seed >>> 8) % bound;
    }

    static Object document(int depth) {
        switch (depth == 0 ? random(4) : 4 + random(2)) {
            case 0: return (long) random(1_000_000);
            case 1: return random(2) == 0;
            case 2, 3: return WORDS[random(WORDS.length)] + random(100);
            case 4:
                List<Object> list = new ArrayList<>();
                for (int i = 0; i < 4; i++) list.add(document(depth - 1));
                return list;
            default:
                Map<String, Object> map = new LinkedHashMap<>();
                for (int i = 0; i < 5; i++) map.put(WORDS[random(WORDS.length)], document(depth - 1));
                return map;
        }
    }

    static void write(Object value, StringBuilder out) {
        if (value instanceof Map<?, ?> map) {
            char separator = '{';
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                write(entry.getKey(), out.append(separator));
                write(entry.getValue(), out.append(": "));
                separator = ',';
            }
            out.append('}');
        } else if (value instanceof List<?> list) {
            for (int i = 0; i < list.size(); i++) write(list.get(i), out.append(i == 0 ? "[" : ", "));
            out.append(']');
        } else if (value instanceof String text) {
            out.append('"');
            for (char c : text.toCharArray()) {
                if (c == '"' || c == '\n') out.append('\\');
                out.append(c == '\n' ? 'n' : c);
            }
            out.append('"');
        } else {
            out.append(value);
        }
    }

    static final class Parser {
        private final String text;
        private int position;

        Parser(String text) {
            this.text = text;
        }

        private char peek() {
            while (Character.isWhitespace(text.charAt(position))) position++;
            return text.charAt(position);
        }

        private boolean accept(char wanted) {
            if (peek() != wanted) return false;
            position++;
            return true;
        }

        Object value() {
            if (accept('{')) {
                Map<String, Object> map = new LinkedHashMap<>();
                do {
                    String key = (String) value();
                    accept(':');
                    map.put(key, value());
                } while (accept(','));
                accept('}');
                return map;
            }
            if (accept('[')) {
                List<Object> list = new ArrayList<>();
                do {
                    list.add(value());
                } while (accept(','));
                accept(']');
                return list;
            }
            if (accept('"')) return string();
            int start = position;
            while (Character.isLetterOrDigit(text.charAt(position))) position++;
            String word = text.substring(start, position);
            return Character.isDigit(word.charAt(0)) ? (Object) Long.parseLong(word) : Boolean.valueOf(word);
        }

        private String string() {
            StringBuilder result = new StringBuilder();
            for (char c; (c = text.charAt(position++)) != '"'; result.append(c)) {
                if (c == '\\') c = text.charAt(position++) == 'n' ? '\n' : '"';
            }
            return result.toString();
        }
    }

    public static void main(String[] args) {
        double scale = args.length > 0 ? Double.parseDouble(args[0]) : 1.0;
        long checksum = 0;
        for (int round = 0; round < ROUNDS * scale; round++) {
            Object original = document(5);
            StringBuilder text = new StringBuilder();
            write(original, text);
            Object copy = new Parser(text.toString()).value();
            checksum = checksum * 31 + copy.hashCode() + (copy.equals(original) ? 1 : 0);
        }
        System.out.println(checksum);
    }
}
