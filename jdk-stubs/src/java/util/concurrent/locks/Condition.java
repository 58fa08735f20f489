package java.util.concurrent.locks;

import java.util.concurrent.TimeUnit;

/** A wait set that belongs to a Lock. */
public interface Condition {
    void await() throws InterruptedException;
    boolean await(long time, TimeUnit unit) throws InterruptedException;
    long awaitNanos(long nanos) throws InterruptedException;
    void awaitUninterruptibly();
    void signal();
    void signalAll();
}
