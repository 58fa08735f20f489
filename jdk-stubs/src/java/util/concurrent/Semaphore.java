package java.util.concurrent;

import cortado.internal.SerializableOnJdk;
import cortado.internal.WaitQueue;

/** A number of permits that threads take, wait for and give back. */
@SuppressWarnings({"serial", "exports"})
public class Semaphore implements SerializableOnJdk {
    private final WaitQueue queue;
    private volatile int permits;

    public Semaphore(int permits) { this(permits, false); }

    public Semaphore(int permits, boolean fair) {
        this.permits = permits;
        queue = new WaitQueue(fair);
    }

    public void acquire() throws InterruptedException { acquire(1); }

    public void acquire(int count) throws InterruptedException {
        tryAcquire(count, WaitQueue.FOREVER, TimeUnit.NANOSECONDS);
    }

    public void acquireUninterruptibly() { acquireUninterruptibly(1); }
    public void acquireUninterruptibly(int count) { queue.awaitUninterruptibly(() -> tryAcquire(count)); }
    public boolean tryAcquire() { return tryAcquire(1); }

    public boolean tryAcquire(long time, TimeUnit unit) throws InterruptedException {
        return tryAcquire(1, time, unit);
    }

    public boolean tryAcquire(int count, long time, TimeUnit unit) throws InterruptedException {
        return queue.await(() -> tryAcquire(count), unit.toNanos(time));
    }

    public void release() { release(1); }

    public boolean tryAcquire(int count) {
        if (count < 0) throw new IllegalArgumentException();
        synchronized (queue) {
            boolean enough = permits >= count;
            if (enough) permits -= count;
            return enough;
        }
    }

    public void release(int count) {
        if (count < 0) throw new IllegalArgumentException();
        synchronized (queue) {
            if (permits + count < permits) throw new Error("Maximum permit count exceeded");
            permits += count;
            queue.wake();
        }
    }

    public int drainPermits() {
        synchronized (queue) {
            int all = permits;
            permits = 0;
            return all;
        }
    }

    public int availablePermits() { return permits; }
    public boolean isFair() { return queue.isFair(); }
    public final int getQueueLength() { return queue.length(); }
    public final boolean hasQueuedThreads() { return queue.length() > 0; }
    public String toString() { return super.toString() + "[Permits = " + permits + "]"; }
}
