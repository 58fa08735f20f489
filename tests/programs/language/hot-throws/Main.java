public class Main {
    static class Early extends RuntimeException {}

    static class Late extends Early {}

    static class Foreign extends RuntimeException {}

    static final Object LOCK = new Object();
    static int cleanups;

    static int fail(int kind) {
        switch (kind) {
            case 1: throw new Early();
            case 2: throw new Late();
            case 3: throw new Foreign();
            case 4: throw null;
            default: return 7;
        }
    }

    static synchronized int locked(int depth, int kind) { return descend(depth, kind) + 1; }

    static int descend(int depth, int kind) {
        if (depth == 0) return fail(kind);
        if (depth == 4) return locked(depth - 1, kind);
        if (depth == 5) {
            synchronized (LOCK) {
                return descend(depth - 1, kind);
            }
        }
        try {
            return descend(depth - 1, kind) + 2;
        } finally {
            cleanups += depth;
        }
    }

    static long attempt(int depth, int kind) {
        long wide = 1L << 40 | depth;
        double real = depth / 2.0;
        try {
            wide += kind;
            real *= 3;
            return descend(depth, kind);
        } catch (Late late) {
            return wide + late.getStackTrace().length;
        } catch (Early early) {
            return (long) real - wide;
        }
    }

    /** The handler lies inside a counted loop, and moves its counter. */
    static int skipping(int[] values, Early signal) {
        int sum = 0;
        for (int i = 0; i < values.length; i++) {
            try {
                if (values[i] < 0) throw signal;
                sum += values[i];
            } catch (Early early) {
                i += 2;
                sum += i < values.length ? values[i] * 100 : 0;
            }
        }
        return sum;
    }

    public static void main(String[] args) {
        Early signal = new Early();
        int[] values = {1, -1, 2, 3, 4, 5, -1, 6};
        for (int kinds = 1; kinds <= 5; kinds++) {
            long sum = 0;
            String last = "";
            for (int round = 0; round < 1400; round++) {
                try {
                    sum = sum * 31 + attempt(round % 7, round % kinds) + skipping(values, signal);
                } catch (Foreign foreign) {
                    if (round > 1390) last = foreign.getStackTrace()[0] + " " + foreign.getStackTrace()[2];
                } catch (NullPointerException absent) {
                    sum++;
                }
            }
            System.out.println(sum + " " + cleanups + " " + last);
            System.out.println(Thread.holdsLock(LOCK) || Thread.holdsLock(Main.class));
        }
    }
}
