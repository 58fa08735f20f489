package cortado.internal;

import java.util.ArrayDeque;
import java.util.concurrent.locks.LockSupport;

/**
 * What locks, latches and semaphores share: threads wait in line for a condition on some state.
 * The queue's monitor guards that state. Only the first in line is woken, and it wakes the next as it leaves.
 */
public final class WaitQueue {
    /** The timeout that never passes. */
    public static final long FOREVER = Long.MAX_VALUE;

    /** Takes what a thread waits for, if it is there. It runs inside the queue's monitor. */
    public interface Attempt {
        boolean succeeds();
    }

    private final ArrayDeque<Thread> line = new ArrayDeque<>();
    private final boolean fair;

    public WaitQueue(boolean fair) { this.fair = fair; }

    public boolean isFair() { return fair; }
    public synchronized int length() { return line.size(); }
    public synchronized boolean contains(Thread thread) { return line.contains(thread); }

    /** Whether a newcomer may try before those in line. */
    public boolean allowsBarging() { return !fair || line.isEmpty(); }

    /** To be called when the state has changed for the better. */
    public synchronized void wake() { LockSupport.unpark(line.peek()); }

    public void awaitUninterruptibly(Attempt attempt) { await(attempt, FOREVER, false); }

    /** Returns false if the time passes first. */
    public boolean await(Attempt attempt, long nanos) throws InterruptedException {
        if (Thread.interrupted()) throw new InterruptedException();
        if (await(attempt, nanos, true)) return true;
        if (Thread.interrupted()) throw new InterruptedException();
        return false;
    }

    private boolean await(Attempt attempt, long nanos, boolean interruptible) {
        Thread self = Thread.currentThread();
        synchronized (this) {
            if (allowsBarging() && attempt.succeeds()) return true;
            line.add(self);
        }
        long deadline = System.nanoTime() + nanos;
        boolean interrupted = false;
        try {
            while (!(interrupted && interruptible)) {
                synchronized (this) {
                    if (line.peek() == self && attempt.succeeds()) return true;
                }
                if (!park(this, nanos, deadline)) break;
                interrupted |= Thread.interrupted();
            }
            return false;
        } finally {
            leave(self);
            if (interrupted) self.interrupt();
        }
    }

    private synchronized void leave(Thread self) {
        line.remove(self);
        wake();
    }

    /** Parks once. Returns false if the deadline has passed already. */
    public static boolean park(Object blocker, long nanos, long deadline) {
        long left = nanos == FOREVER || nanos <= 0 ? nanos : deadline - System.nanoTime();
        if (left == FOREVER) LockSupport.park(blocker);
        else LockSupport.parkNanos(blocker, left);
        return left > 0;
    }
}
