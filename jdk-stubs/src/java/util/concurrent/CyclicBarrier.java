package java.util.concurrent;

import cortado.internal.WaitQueue;

/** Lets a number of threads wait for each other, round after round. */
public class CyclicBarrier {
    private static final int TIMED_OUT = -1;

    private static final class Round {
        int arrived;
        boolean broken;
    }

    private final Object lock = new Object();
    private final int parties;
    private final Runnable action;
    private volatile Round round = new Round();

    public CyclicBarrier(int parties) { this(parties, null); }

    public CyclicBarrier(int parties, Runnable action) {
        if (parties <= 0) throw new IllegalArgumentException();
        this.parties = parties;
        this.action = action;
    }

    public int getParties() { return parties; }
    public int getNumberWaiting() { return round.broken ? 0 : round.arrived; }
    public boolean isBroken() { return round.broken; }
    public int await() throws InterruptedException, BrokenBarrierException { return arrive(WaitQueue.FOREVER); }

    public int await(long time, TimeUnit unit) throws InterruptedException, BrokenBarrierException, TimeoutException {
        int index = arrive(unit.toNanos(time));
        if (index == TIMED_OUT) throw new TimeoutException();
        return index;
    }

    public void reset() {
        synchronized (lock) {
            round.broken = true;
            round = new Round();
            lock.notifyAll();
        }
    }

    private int arrive(long nanos) throws InterruptedException, BrokenBarrierException {
        synchronized (lock) {
            Round own = round;
            if (own.broken) throw new BrokenBarrierException();
            try {
                if (Thread.interrupted()) throw new InterruptedException();
                int index = parties - ++own.arrived;
                if (index == 0) {
                    if (action != null) action.run();
                    round = new Round();
                }
                return awaitEnd(own, nanos) ? index : TIMED_OUT;
            } finally {
                // Whoever leaves before the round has ended breaks it for all.
                own.broken |= round == own;
                lock.notifyAll();
            }
        }
    }

    private boolean awaitEnd(Round own, long nanos) throws InterruptedException, BrokenBarrierException {
        long deadline = System.nanoTime() + nanos;
        while (round == own && !own.broken) {
            if (nanos == WaitQueue.FOREVER) lock.wait();
            else if (nanos <= 0 || deadline - System.nanoTime() <= 0) return false;
            else TimeUnit.NANOSECONDS.timedWait(lock, deadline - System.nanoTime());
        }
        if (own.broken) throw new BrokenBarrierException();
        return true;
    }
}
