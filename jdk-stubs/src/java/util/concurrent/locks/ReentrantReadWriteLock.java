package java.util.concurrent.locks;

import cortado.internal.SerializableOnJdk;
import cortado.internal.WaitQueue;
import java.util.concurrent.TimeUnit;

/** A lock for many readers or one writer. A new reader waits behind a waiting writer, so that writers do not starve. */
@SuppressWarnings({"serial", "exports"})
public class ReentrantReadWriteLock implements ReadWriteLock, SerializableOnJdk {
    private final Mutex mutex;
    private final ReadLock readLock;
    private final WriteLock writeLock;

    public ReentrantReadWriteLock() { this(false); }

    public ReentrantReadWriteLock(boolean fair) {
        mutex = new Mutex(fair);
        readLock = new ReadLock(this);
        writeLock = new WriteLock(this);
    }

    public ReadLock readLock() { return readLock; }
    public WriteLock writeLock() { return writeLock; }
    public final boolean isFair() { return mutex.queue.isFair(); }
    public int getReadLockCount() { return mutex.readers; }
    public int getReadHoldCount() { return readLock.holds.get()[0]; }
    public int getWriteHoldCount() { return mutex.holdCount(); }
    public boolean isWriteLocked() { return mutex.owner != null; }
    public boolean isWriteLockedByCurrentThread() { return mutex.isHeld(); }
    public final int getQueueLength() { return mutex.queue.length(); }
    public final boolean hasQueuedThreads() { return getQueueLength() > 0; }

    public String toString() {
        return super.toString() + "[Write locks = " + mutex.holds + ", Read locks = " + mutex.readers + "]";
    }

    public static class ReadLock implements Lock {
        private final Mutex mutex;
        private final ThreadLocal<int[]> holds = ThreadLocal.withInitial(() -> new int[1]);

        protected ReadLock(ReentrantReadWriteLock lock) { mutex = lock.mutex; }

        /** A thread that holds either lock must not wait in line: it would wait for itself. */
        private boolean reenters() { return (mutex.isHeld() || holds.get()[0] > 0) && tryLock(); }

        private boolean takeInTurn() {
            return (mutex.queue.length() == 0 || mutex.queue.contains(Thread.currentThread())) && tryLock();
        }

        public void lock() {
            if (!reenters()) mutex.queue.awaitUninterruptibly(this::takeInTurn);
        }

        public void lockInterruptibly() throws InterruptedException {
            tryLock(WaitQueue.FOREVER, TimeUnit.NANOSECONDS);
        }

        public boolean tryLock(long time, TimeUnit unit) throws InterruptedException {
            return reenters() || mutex.queue.await(this::takeInTurn, unit.toNanos(time));
        }

        public Condition newCondition() { throw new UnsupportedOperationException(); }

        public boolean tryLock() {
            synchronized (mutex.queue) {
                if (mutex.owner != null && !mutex.isHeld()) return false;
                holds.get()[0]++;
                mutex.readers++;
                return true;
            }
        }

        public void unlock() {
            if (holds.get()[0] == 0) {
                throw new IllegalMonitorStateException("attempt to unlock read lock, not locked by current thread");
            }
            holds.get()[0]--;
            synchronized (mutex.queue) {
                if (--mutex.readers == 0) mutex.queue.wake();
            }
        }
    }

    public static class WriteLock implements Lock {
        private final Mutex mutex;

        protected WriteLock(ReentrantReadWriteLock lock) { mutex = lock.mutex; }

        public void lock() { mutex.lock(); }
        public void lockInterruptibly() throws InterruptedException { mutex.lockInterruptibly(); }
        public boolean tryLock() { return mutex.tryLock(); }

        public boolean tryLock(long time, TimeUnit unit) throws InterruptedException {
            return mutex.tryLock(time, unit);
        }

        public void unlock() { mutex.unlock(); }
        public Condition newCondition() { return mutex.newCondition(); }
        public int getHoldCount() { return mutex.holdCount(); }
        public boolean isHeldByCurrentThread() { return mutex.isHeld(); }
        public String toString() { return super.toString() + mutex.state(); }
    }
}
