package java.lang.ref;

/** A reference that the collector may clear. It hands the cleared ones over in a list, linked by `discovered`. */
public abstract class Reference<T> {
    private static final Object NEVER_PASSED = new Object();
    private static boolean handlerStarted;

    private T referent;
    private Reference<?> discovered;

    /** The queue that this is still to join, or null. */
    private ReferenceQueue<? super T> queue;
    /** The next in the queue; the last one refers to itself. Null while this is in no queue. */
    Reference<?> next;

    Reference(T referent, ReferenceQueue<? super T> queue) {
        this.referent = referent;
        this.queue = queue;
    }

    public T get() { return referent; }
    public final boolean refersTo(T object) { return referent == object; }
    public void clear() { referent = null; }
    protected Object clone() throws CloneNotSupportedException { throw new CloneNotSupportedException(); }

    public boolean isEnqueued() {
        deliverPending();
        return next != null;
    }

    public boolean enqueue() {
        referent = null;
        return joinQueue();
    }

    private boolean joinQueue() {
        ReferenceQueue<? super T> target = queue;
        if (target == null) return false;
        synchronized (target.lock) {
            if (queue == null) return false;
            queue = null;
            target.add(this);
            return true;
        }
    }

    /** Uses the argument, so that it stays a live value up to here even if the call is inlined. */
    public static void reachabilityFence(Object object) {
        if (object == NEVER_PASSED) throw new InternalError();
    }

    /** Moves what the collector has cleared to the queues. */
    static void deliverPending() {
        Reference<?> pending = hasReferencePendingList() ? getAndClearReferencePendingList() : null;
        while (pending != null) {
            Reference<?> reference = pending;
            pending = reference.discovered;
            reference.discovered = null;
            reference.joinQueue();
        }
    }

    /** Only a thread that blocks on a queue needs another to deliver for it. */
    static synchronized void startHandler() {
        if (handlerStarted) return;
        handlerStarted = true;
        ThreadGroup system = Thread.currentThread().getThreadGroup();
        while (system.getParent() != null) system = system.getParent();
        Thread handler = new Thread(system, "Reference Handler") {
            public void run() {
                while (true) {
                    waitForReferencePendingList();
                    deliverPending();
                }
            }
        };
        handler.setDaemon(true);
        handler.setContextClassLoader(null);
        handler.start();
    }

    private static native Reference<?> getAndClearReferencePendingList();
    private static native boolean hasReferencePendingList();
    private static native void waitForReferencePendingList();
}
