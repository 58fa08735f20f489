package java.util.concurrent;

import java.util.Random;

/** Random numbers for any thread. Threads take turns on one processor, so they can share a generator. */
public final class ThreadLocalRandom extends Random {
    private static final long serialVersionUID = -5851777807851030925L;

    private static final ThreadLocalRandom INSTANCE = new ThreadLocalRandom();

    private ThreadLocalRandom() {}

    public static ThreadLocalRandom current() { return INSTANCE; }

    /** Only the constructor may. */
    public void setSeed(long seed) {
        if (INSTANCE != null) throw new UnsupportedOperationException();
        super.setSeed(seed);
    }
}
