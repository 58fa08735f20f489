package java.util.concurrent.locks;

import java.util.concurrent.TimeUnit;

/** A lock that its holder may take again. */
public class ReentrantLock implements Lock {
    private final Mutex mutex;

    public ReentrantLock() { this(false); }
    public ReentrantLock(boolean fair) { mutex = new Mutex(fair); }

    public void lock() { mutex.lock(); }
    public void lockInterruptibly() throws InterruptedException { mutex.lockInterruptibly(); }
    public boolean tryLock() { return mutex.tryLock(); }
    public boolean tryLock(long time, TimeUnit unit) throws InterruptedException { return mutex.tryLock(time, unit); }
    public void unlock() { mutex.unlock(); }
    public Condition newCondition() { return mutex.newCondition(); }

    public int getHoldCount() { return mutex.holdCount(); }
    public boolean isHeldByCurrentThread() { return mutex.isHeld(); }
    public boolean isLocked() { return mutex.owner != null; }
    public final boolean isFair() { return mutex.queue.isFair(); }
    protected Thread getOwner() { return mutex.owner; }
    public final int getQueueLength() { return mutex.queue.length(); }
    public final boolean hasQueuedThreads() { return getQueueLength() > 0; }
    public final boolean hasQueuedThread(Thread thread) { return mutex.queue.contains(thread); }
    public String toString() { return super.toString() + mutex.state(); }
}
