package java.util.concurrent;

import cortado.internal.WaitQueue;

/** Lets threads wait until a count has reached zero. */
public class CountDownLatch {
    private final WaitQueue queue = new WaitQueue(false);
    private volatile int count;

    public CountDownLatch(int count) {
        if (count < 0) throw new IllegalArgumentException("count < 0");
        this.count = count;
    }

    public void await() throws InterruptedException { await(WaitQueue.FOREVER, TimeUnit.NANOSECONDS); }

    public boolean await(long time, TimeUnit unit) throws InterruptedException {
        return queue.await(() -> count == 0, unit.toNanos(time));
    }

    public long getCount() { return count; }
    public String toString() { return super.toString() + "[Count = " + count + "]"; }

    public void countDown() {
        synchronized (queue) {
            if (count > 0 && --count == 0) queue.wake();
        }
    }
}
