public class Main {
    static final int ROUNDS = 5_000;
    static Object kept;

    /** The boxes are needed only in the last round, which compiled code has never seen. */
    static String lateEscape(int value, boolean escapes) {
        Integer small = value;
        Long wide = (long) value << (value & 1) * 32;
        if (!escapes) return small + wide == 1 ? "one" : "";
        return small + " " + (small == Integer.valueOf(value)) + " " + wide + " " + (wide == Long.valueOf(wide.longValue()));
    }

    static boolean isShared(long value) {
        kept = Long.valueOf(value);
        return kept == Long.valueOf(value);
    }

    static boolean isShared(int value) {
        kept = Integer.valueOf(value);
        return kept == Integer.valueOf(value);
    }

    public static void main(String[] args) {
        int[] edges = {Integer.MIN_VALUE, -129, -128, -1, 0, 126, 127, 128, Integer.MAX_VALUE};
        int[] shared = new int[3];
        for (int round = 0; round < ROUNDS; round++) {
            int edge = edges[round % edges.length];
            lateEscape(edge, false);
            if (isShared(edge) && (Integer) kept == edge) shared[0]++;
            if (isShared((long) edge) && (Long) kept == edge) shared[1]++;
            if (isShared(edge + (1L << 32))) shared[2]++;
        }
        System.out.println(java.util.Arrays.toString(shared));
        for (int value : new int[] {126, -128, -1, 127}) System.out.println(lateEscape(value, true));
    }
}
