public class Main {
    static final String[] TEXTS = {"", "a", "ab", "ab\0", "abé", "abcdefz", "abcdefgh", "abcdefghi", "ab文", null};
    static final long[] TABLE = {1, -2, 1L << 40};

    static class Base {
        byte small = -3;
        Object link = "link";
    }

    static class Sheep extends Base implements Cloneable {
        double weight;
        char letter = '\uFFFE';

        Sheep twin() throws CloneNotSupportedException {
            return (Sheep) clone();
        }
    }

    static int prefixes(String text) {
        return (text.startsWith("a") ? 1 : 0) + (text.startsWith("ab\0") ? 2 : 0) + (text.startsWith("abé") ? 4 : 0)
            + (text.startsWith("abcdefgh") ? 8 : 0);
    }

    static int built(int round) {
        StringBuilder builder = new StringBuilder(round % 23);
        builder.append(TEXTS[round % 10]).append((char) (round % 260)).append(TEXTS[round / 10 % 10]).append(", ");
        builder.setLength(builder.length() + 1);
        return builder.toString().hashCode() + builder.charAt(round % 4);
    }

    static long cloned(int round) throws CloneNotSupportedException {
        Sheep sheep = new Sheep();
        sheep.weight = round;
        Sheep twin = sheep.twin();
        sheep.weight = 0;
        long[] table = TABLE.clone();
        table[1] += round;
        return twin.small + twin.letter + (long) twin.weight + twin.link.hashCode() + table[1] + table[2] + TABLE[1];
    }

    public static void main(String[] args) throws CloneNotSupportedException {
        long[] sums = new long[3];
        for (int round = 0; round < 60_000; round++) {
            sums[0] = sums[0] * 31 + prefixes(TEXTS[round % 9]) + TEXTS[round % 9].compareTo(TEXTS[round / 9 % 9]);
            sums[1] = sums[1] * 31 + built(round);
            sums[2] = sums[2] * 31 + cloned(round);
        }
        System.out.println(java.util.Arrays.toString(sums));
    }
}
