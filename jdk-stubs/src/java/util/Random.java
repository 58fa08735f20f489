package java.util;

import java.io.Serializable;
import java.util.random.RandomGenerator;

/** The linear congruential generator that the API specifies, so a seed gives the same numbers on every JVM. */
public class Random implements RandomGenerator, Serializable {
    private static final long serialVersionUID = 3905348978240129619L;

    private static final long MULTIPLIER = 0x5DEECE66DL;
    private static final long MASK = (1L << 48) - 1;
    private static long unseededCount;

    private long seed;
    private double nextNextGaussian;
    private boolean haveNextNextGaussian;

    public Random() { this(freshSeed()); }

    public Random(long seed) {
        if (getClass() == Random.class) this.seed = (seed ^ MULTIPLIER) & MASK;
        else setSeed(seed);
    }

    private static synchronized long freshSeed() {
        return (System.nanoTime() + ++unseededCount) * 0x9E3779B97F4A7C15L >>> 16;
    }

    public synchronized void setSeed(long seed) {
        this.seed = (seed ^ MULTIPLIER) & MASK;
        haveNextNextGaussian = false;
    }

    protected synchronized int next(int bits) {
        seed = seed * MULTIPLIER + 0xB & MASK;
        return (int) (seed >>> 48 - bits);
    }

    public int nextInt() { return next(32); }
    public long nextLong() { return ((long) next(32) << 32) + next(32); }
    public boolean nextBoolean() { return next(1) != 0; }
    public float nextFloat() { return next(24) * 0x1.0p-24f; }
    public double nextDouble() { return (((long) next(26) << 27) + next(27)) * 0x1.0p-53; }

    public int nextInt(int bound) {
        if (bound <= 0) throw new IllegalArgumentException("bound must be positive");
        int bits = next(31);
        if ((bound & bound - 1) == 0) return (int) ((long) bound * bits >> 31);
        while (bits - bits % bound + bound - 1 < 0) bits = next(31);
        return bits % bound;
    }

    public void nextBytes(byte[] bytes) {
        for (int i = 0, bits = 0; i < bytes.length; i++, bits >>= 8) {
            if (i % Integer.BYTES == 0) bits = nextInt();
            bytes[i] = (byte) bits;
        }
    }

    /** The polar method, which makes two values at a time. */
    public synchronized double nextGaussian() {
        haveNextNextGaussian = !haveNextNextGaussian;
        if (!haveNextNextGaussian) return nextNextGaussian;
        while (true) {
            double x = 2 * nextDouble() - 1;
            double y = 2 * nextDouble() - 1;
            double square = x * x + y * y;
            if (square >= 1 || square == 0) continue;
            double scale = StrictMath.sqrt(-2 * StrictMath.log(square) / square);
            nextNextGaussian = y * scale;
            return x * scale;
        }
    }
}
