package java.util.concurrent.locks;

import cortado.internal.WaitQueue;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.TimeUnit;

/** A lock that one thread may hold many times over, with its conditions. Readers, if there are any, keep it shut. */
final class Mutex implements Lock, WaitQueue.Attempt {
    final WaitQueue queue;
    volatile Thread owner;
    int holds;
    int readers;

    Mutex(boolean fair) { queue = new WaitQueue(fair); }

    boolean isHeld() { return owner == Thread.currentThread(); }
    int holdCount() { return isHeld() ? holds : 0; }
    String state() { return owner == null ? "[Unlocked]" : "[Locked by thread " + owner.getName() + "]"; }

    public boolean succeeds() {
        Thread self = Thread.currentThread();
        if (owner != self && (owner != null || readers > 0)) return false;
        owner = self;
        holds++;
        return true;
    }

    public void lock() {
        if (!isHeld() || !succeeds()) queue.awaitUninterruptibly(this);
    }

    public void lockInterruptibly() throws InterruptedException { tryLock(WaitQueue.FOREVER, TimeUnit.NANOSECONDS); }

    public boolean tryLock() {
        synchronized (queue) {
            return succeeds();
        }
    }

    public boolean tryLock(long time, TimeUnit unit) throws InterruptedException {
        if (Thread.interrupted()) throw new InterruptedException();
        return isHeld() ? succeeds() : queue.await(this, unit.toNanos(time));
    }

    public void unlock() {
        checkHeld();
        if (--holds > 0) return;
        owner = null;
        queue.wake();
    }

    private void checkHeld() {
        if (!isHeld()) throw new IllegalMonitorStateException();
    }

    public Condition newCondition() { return new WaitSet(); }

    private static final class Waiter {
        final Thread thread = Thread.currentThread();
        volatile boolean signalled;
    }

    /** The mutex guards the waiters. */
    private final class WaitSet implements Condition {
        private final Queue<Waiter> waiters = new ArrayDeque<>();

        public void await() throws InterruptedException { await(WaitQueue.FOREVER, TimeUnit.NANOSECONDS); }
        public void awaitUninterruptibly() { waitForSignal(WaitQueue.FOREVER, false); }

        public boolean await(long time, TimeUnit unit) throws InterruptedException {
            if (Thread.interrupted()) throw new InterruptedException();
            boolean signalled = waitForSignal(unit.toNanos(time), true);
            if (!signalled && Thread.interrupted()) throw new InterruptedException();
            return signalled;
        }

        public long awaitNanos(long nanos) throws InterruptedException {
            long deadline = System.nanoTime() + Math.max(nanos, 0);
            await(nanos, TimeUnit.NANOSECONDS);
            return deadline - System.nanoTime();
        }

        private boolean waitForSignal(long nanos, boolean interruptible) {
            checkHeld();
            Waiter waiter = new Waiter();
            waiters.add(waiter);
            int held = holds;
            holds = 1;
            unlock();
            long deadline = System.nanoTime() + nanos;
            boolean interrupted = false;
            while (!waiter.signalled && !(interrupted && interruptible) && WaitQueue.park(this, nanos, deadline)) {
                interrupted |= Thread.interrupted();
            }
            lock();
            holds = held;
            if (!waiter.signalled) waiters.remove(waiter);
            if (interrupted) waiter.thread.interrupt();
            return waiter.signalled;
        }

        public void signal() {
            checkHeld();
            Waiter waiter = waiters.poll();
            if (waiter == null) return;
            waiter.signalled = true;
            LockSupport.unpark(waiter.thread);
        }

        public void signalAll() {
            do signal(); while (!waiters.isEmpty());
        }
    }
}
