package java.util.concurrent.locks;

import java.util.Objects;
import jdk.internal.misc.Unsafe;

/** Blocks and wakes threads. Each thread has one permit, which `unpark` gives and `park` takes. */
public final class LockSupport {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final long BLOCKER = UNSAFE.objectFieldOffset(Thread.class, "parkBlocker");

    private LockSupport() {}

    public static void park() { park(null); }
    public static void park(Object blocker) { park(blocker, false, 0); }
    public static void parkNanos(long nanos) { parkNanos(null, nanos); }
    public static void parkUntil(long millis) { parkUntil(null, millis); }
    public static void parkUntil(Object blocker, long millis) { park(blocker, true, millis); }

    public static Object getBlocker(Thread thread) {
        return UNSAFE.getReference(Objects.requireNonNull(thread), BLOCKER);
    }

    public static void parkNanos(Object blocker, long nanos) {
        if (nanos > 0) park(blocker, false, nanos);
    }

    public static void unpark(Thread thread) {
        if (thread != null) UNSAFE.unpark(thread);
    }

    private static void park(Object blocker, boolean absolute, long time) {
        UNSAFE.putReference(Thread.currentThread(), BLOCKER, blocker);
        UNSAFE.park(absolute, time);
        UNSAFE.putReference(Thread.currentThread(), BLOCKER, null);
    }
}
