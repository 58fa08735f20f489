package java.util.concurrent.locks;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.concurrent.TimeUnit;

/** A lock that its holder may take again. */
public class ReentrantLock implements Lock, Serializable {
    private static final long serialVersionUID = 7373984872572414699L;

    private transient Mutex mutex;
    /** All that is serialized: the class of this object tells whether the lock is fair. */
    private final Sync sync;

    public ReentrantLock() { this(false); }

    public ReentrantLock(boolean fair) {
        mutex = new Mutex(fair);
        sync = fair ? new FairSync() : new NonfairSync();
    }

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

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        mutex = new Mutex(sync instanceof FairSync);
    }

    private abstract static class Sync implements Serializable {
        private static final long serialVersionUID = -5179523762034025860L;
    }

    private static final class FairSync extends Sync {
        private static final long serialVersionUID = -3000897897090466540L;
    }

    private static final class NonfairSync extends Sync {
        private static final long serialVersionUID = 7316153563782823691L;
    }
}
