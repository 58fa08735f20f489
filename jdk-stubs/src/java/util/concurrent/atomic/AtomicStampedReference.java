package java.util.concurrent.atomic;

/** A reference and a number that change together, so that a change and its undoing can be noticed. */
public class AtomicStampedReference<V> {
    private final Object lock = new Object();
    private volatile V reference;
    private volatile int stamp;

    public AtomicStampedReference(V reference, int stamp) { set(reference, stamp); }

    public V getReference() { return get(new int[1]); }
    public int getStamp() { return stamp; }

    public V get(int[] stampHolder) {
        synchronized (lock) {
            stampHolder[0] = stamp;
            return reference;
        }
    }

    public void set(V reference, int stamp) {
        synchronized (lock) {
            this.reference = reference;
            this.stamp = stamp;
        }
    }

    public boolean compareAndSet(V expected, V next, int expectedStamp, int nextStamp) {
        synchronized (lock) {
            boolean same = reference == expected && stamp == expectedStamp;
            if (same) set(next, nextStamp);
            return same;
        }
    }
}
