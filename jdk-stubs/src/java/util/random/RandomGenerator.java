package java.util.random;

/** A source of random numbers, all derived from `nextLong` and `nextInt`. */
public interface RandomGenerator {
    long nextLong();

    default int nextInt() { return (int) (nextLong() >>> 32); }
    default boolean nextBoolean() { return nextInt() < 0; }
    default float nextFloat() { return (nextInt() >>> 8) * 0x1.0p-24f; }
    default double nextDouble() { return (nextLong() >>> 11) * 0x1.0p-53; }

    default int nextInt(int bound) {
        if (bound <= 0) throw new IllegalArgumentException("bound must be positive");
        return nextInt(0, bound);
    }

    default long nextLong(long bound) {
        if (bound <= 0) throw new IllegalArgumentException("bound must be positive");
        return nextLong(0, bound);
    }

    default int nextInt(int origin, int bound) {
        if (origin >= bound) throw new IllegalArgumentException("bound must be greater than origin");
        int size = bound - origin;
        int bits = nextInt();
        if ((size & size - 1) == 0) return origin + (bits & size - 1);
        // Draws again while the value is out of a range too wide for an int, or in the last, incomplete multiple of it.
        while (size < 0 ? bits < origin || bits >= bound : (bits >>> 1) - (bits >>> 1) % size + size - 1 < 0) {
            bits = nextInt();
        }
        return size < 0 ? bits : origin + (bits >>> 1) % size;
    }

    default long nextLong(long origin, long bound) {
        if (origin >= bound) throw new IllegalArgumentException("bound must be greater than origin");
        long size = bound - origin;
        long bits = nextLong();
        if ((size & size - 1) == 0) return origin + (bits & size - 1);
        while (size < 0 ? bits < origin || bits >= bound : (bits >>> 1) - (bits >>> 1) % size + size - 1 < 0) {
            bits = nextLong();
        }
        return size < 0 ? bits : origin + (bits >>> 1) % size;
    }

    default double nextDouble(double bound) {
        if (!(bound > 0 && Double.isFinite(bound))) {
            throw new IllegalArgumentException("bound must be finite and positive");
        }
        return nextDouble(0, bound);
    }

    default float nextFloat(float bound) {
        if (!(bound > 0 && Float.isFinite(bound))) {
            throw new IllegalArgumentException("bound must be finite and positive");
        }
        return nextFloat(0, bound);
    }

    default double nextDouble(double origin, double bound) {
        if (!(origin < bound && Double.isFinite(origin) && Double.isFinite(bound))) {
            throw new IllegalArgumentException("bound must be greater than origin");
        }
        double size = bound - origin;
        double value = Double.isFinite(size) ? nextDouble() * size + origin : 2 * nextDouble(origin / 2, bound / 2);
        return value < bound ? value : Math.nextDown(bound);
    }

    default float nextFloat(float origin, float bound) {
        if (!(origin < bound && Float.isFinite(origin) && Float.isFinite(bound))) {
            throw new IllegalArgumentException("bound must be greater than origin");
        }
        float size = bound - origin;
        float value = Float.isFinite(size) ? nextFloat() * size + origin : 2 * nextFloat(origin / 2, bound / 2);
        return value < bound ? value : Math.nextDown(bound);
    }
}
