package java.lang.ref;

/** Receives references once their objects are gone. */
public class ReferenceQueue<T> {
    final Object lock = new Object();
    private Reference<?> head;

    public ReferenceQueue() {}

    /** The caller holds the lock. */
    void add(Reference<?> reference) {
        reference.next = head != null ? head : reference;
        head = reference;
        lock.notifyAll();
    }

    @SuppressWarnings("unchecked")
    public Reference<? extends T> poll() {
        Reference.deliverPending();
        if (head == null) return null;
        synchronized (lock) {
            Reference<?> first = head;
            if (first == null) return null;
            head = first.next == first ? null : first.next;
            first.next = null;
            return (Reference<? extends T>) first;
        }
    }

    public Reference<? extends T> remove() throws InterruptedException { return remove(0); }

    public Reference<? extends T> remove(long millis) throws InterruptedException {
        if (millis < 0) throw new IllegalArgumentException("Negative timeout value");
        long start = System.nanoTime();
        while (true) {
            Reference<? extends T> reference = poll();
            long left = millis == 0 ? 0 : millis - (System.nanoTime() - start) / 1_000_000;
            if (reference != null || millis != 0 && left <= 0) return reference;
            Reference.startHandler();
            synchronized (lock) {
                if (head == null) lock.wait(left);
            }
        }
    }
}
