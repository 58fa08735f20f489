package java.lang;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** A thread of execution. The VM writes `threadStatus` and `eetop`, and clears `interrupted` when it throws. */
public class Thread implements Runnable {
    public static final int MIN_PRIORITY = 1;
    public static final int NORM_PRIORITY = 5;
    public static final int MAX_PRIORITY = 10;

    // The bits of threadStatus, as the JVM Tool Interface defines them.
    private static final int TERMINATED = 0x2;
    private static final int RUNNABLE = 0x4;
    private static final int WAITING = 0x10;
    private static final int TIMED_WAITING = 0x20;
    private static final int BLOCKED = 0x400;

    private static final Object COUNTERS = new Object();
    /** The VM draws from it too, for the threads that it makes itself. */
    private static long lastId;
    private static int nextNumber;
    private static volatile UncaughtExceptionHandler defaultHandler;

    private volatile String name;
    private boolean daemon;
    private int priority = NORM_PRIORITY;
    /** In bytes; 0 leaves it to the VM. */
    private long stackSize;
    private volatile int threadStatus;
    /** Not zero while the thread is alive. */
    private volatile long eetop;
    private volatile boolean interrupted;
    volatile Object parkBlocker;

    private final long id;
    private boolean started;
    private Runnable task;
    /** Null stands for the group "main", which is made only when a program asks for it. */
    private ThreadGroup group;
    private volatile ClassLoader contextClassLoader;
    private volatile UncaughtExceptionHandler handler;
    Map<ThreadLocal.Key, Object> locals;

    public enum State { NEW, RUNNABLE, BLOCKED, WAITING, TIMED_WAITING, TERMINATED }

    @FunctionalInterface
    public interface UncaughtExceptionHandler {
        void uncaughtException(Thread thread, Throwable thrown);
    }

    public Thread() { this(null, null, nextName()); }
    public Thread(Runnable task) { this(null, task, nextName()); }
    public Thread(String name) { this(null, null, name); }
    public Thread(Runnable task, String name) { this(null, task, name); }
    public Thread(ThreadGroup group, Runnable task) { this(group, task, nextName()); }
    public Thread(ThreadGroup group, String name) { this(group, null, name); }

    public Thread(ThreadGroup group, Runnable task, String name, long stackSize) {
        this(group, task, name);
        this.stackSize = stackSize;
    }

    public Thread(ThreadGroup group, Runnable task, String name) {
        if (name == null) throw new NullPointerException("'name' is null");
        this.name = name;
        synchronized (COUNTERS) {
            id = ++lastId;
        }
        Thread parent = currentThread();
        this.group = group != null ? group : parent.group;
        this.task = task;
        daemon = parent.daemon;
        priority = this.group == null ? parent.priority : Math.min(parent.priority, this.group.getMaxPriority());
        contextClassLoader = parent.contextClassLoader;
        if (parent.locals != null) ThreadLocal.inherit(parent, this);
    }

    private static String nextName() {
        synchronized (COUNTERS) {
            return "Thread-" + nextNumber++;
        }
    }

    public static native Thread currentThread();
    public static native boolean holdsLock(Object object);

    // Life

    public void start() {
        synchronized (this) {
            if (started) throw new IllegalThreadStateException();
            started = true;
            start0();
        }
    }

    public void run() {
        if (task != null) task.run();
    }

    /** Called by the VM when `run` ends with an exception. */
    void dispatchUncaughtException(Throwable thrown) { getUncaughtExceptionHandler().uncaughtException(this, thrown); }

    /** Called by the VM as the thread's last act. */
    private void exit() {
        task = null;
        locals = null;
    }

    public final boolean isAlive() { return eetop != 0; }

    public State getState() {
        int status = threadStatus;
        if ((status & RUNNABLE) != 0) return State.RUNNABLE;
        if ((status & BLOCKED) != 0) return State.BLOCKED;
        if ((status & WAITING) != 0) return State.WAITING;
        if ((status & TIMED_WAITING) != 0) return State.TIMED_WAITING;
        return (status & TERMINATED) != 0 ? State.TERMINATED : status == 0 ? State.NEW : State.RUNNABLE;
    }

    private native void start0();

    // Waiting

    public static void yield() { yield0(); }
    public static void onSpinWait() { yield0(); }
    public static void sleep(long millis) throws InterruptedException { sleep(millis, 0); }

    public static void sleep(long millis, int nanos) throws InterruptedException {
        checkTimeout(millis, nanos);
        sleepNanos0(millis >= Long.MAX_VALUE / 1_000_000 ? Long.MAX_VALUE : millis * 1_000_000 + nanos);
    }

    public final void join() throws InterruptedException { join(0); }

    public final void join(long millis, int nanos) throws InterruptedException {
        checkTimeout(millis, nanos);
        join(nanos > 0 && millis < Long.MAX_VALUE ? millis + 1 : millis);
    }

    /** The VM notifies the Thread object when the thread has ended. */
    public final synchronized void join(long millis) throws InterruptedException {
        checkTimeout(millis, 0);
        if (millis == 0) {
            while (isAlive()) wait(0);
            return;
        }
        long start = System.nanoTime();
        for (long left = millis; left > 0 && isAlive(); left = millis - (System.nanoTime() - start) / 1_000_000) {
            wait(left);
        }
    }

    private static void checkTimeout(long millis, int nanos) {
        if (millis < 0) throw new IllegalArgumentException("timeout value is negative");
        if (nanos < 0 || nanos > 999_999) throw new IllegalArgumentException("nanosecond timeout value out of range");
    }

    public void interrupt() {
        interrupted = true;
        interrupt0();
    }

    public boolean isInterrupted() { return interrupted; }

    public static boolean interrupted() {
        Thread current = currentThread();
        boolean was = current.interrupted;
        if (was) current.interrupted = false;
        return was;
    }

    private static native void yield0();
    private static native void sleepNanos0(long nanos) throws InterruptedException;
    private native void interrupt0();

    // Attributes

    public long getId() { return id; }
    public final long threadId() { return id; }
    public final boolean isVirtual() { return false; }
    public final String getName() { return name; }
    public final void setName(String name) { this.name = Objects.requireNonNull(name, "name cannot be null"); }
    public final int getPriority() { return priority; }
    public final boolean isDaemon() { return daemon; }
    public ClassLoader getContextClassLoader() { return contextClassLoader; }
    public void setContextClassLoader(ClassLoader loader) { contextClassLoader = loader; }

    public final void setPriority(int priority) {
        if (priority < MIN_PRIORITY || priority > MAX_PRIORITY) throw new IllegalArgumentException();
        this.priority = Math.min(priority, group().getMaxPriority());
    }

    public final void setDaemon(boolean daemon) {
        if (isAlive()) throw new IllegalThreadStateException();
        this.daemon = daemon;
    }

    public final ThreadGroup getThreadGroup() { return (threadStatus & TERMINATED) != 0 ? null : group(); }

    ThreadGroup group() { return group != null ? group : ThreadGroup.MAIN; }

    public UncaughtExceptionHandler getUncaughtExceptionHandler() {
        return handler != null ? handler : getThreadGroup();
    }

    public void setUncaughtExceptionHandler(UncaughtExceptionHandler handler) { this.handler = handler; }
    public static UncaughtExceptionHandler getDefaultUncaughtExceptionHandler() { return defaultHandler; }

    public static void setDefaultUncaughtExceptionHandler(UncaughtExceptionHandler handler) {
        defaultHandler = handler;
    }

    public String toString() {
        String groupName = getThreadGroup() == null ? "" : group().getName();
        return "Thread[#" + id + "," + name + "," + priority + "," + groupName + "]";
    }

    // Looking at threads

    public static int activeCount() { return currentThread().group().activeCount(); }
    public static int enumerate(Thread[] threads) { return currentThread().group().enumerate(threads); }
    public static void dumpStack() { new Exception("Stack trace").printStackTrace(); }

    public StackTraceElement[] getStackTrace() {
        if (this == currentThread()) return new Exception().getStackTrace();
        StackTraceElement[] frames = isAlive() ? dumpThreads(new Thread[] {this})[0] : null;
        return frames == null ? new StackTraceElement[0] : StackTraceElement.completed(frames);
    }

    public static Map<Thread, StackTraceElement[]> getAllStackTraces() {
        Map<Thread, StackTraceElement[]> traces = new HashMap<>();
        for (Thread thread : getThreads()) traces.put(thread, thread.getStackTrace());
        return traces;
    }

    static native Thread[] getThreads();
    private static native StackTraceElement[][] dumpThreads(Thread[] threads);
}
