package java.lang;

import java.util.ArrayList;
import java.util.List;

/** A node in the tree of thread groups, and the handler of last resort for its threads' exceptions. */
public class ThreadGroup implements Thread.UncaughtExceptionHandler {
    static final ThreadGroup MAIN = new ThreadGroup(new ThreadGroup(), "main");

    private final ThreadGroup parent;
    private final String name;
    private volatile int maxPriority = Thread.MAX_PRIORITY;

    private ThreadGroup() {
        parent = null;
        name = "system";
    }

    public ThreadGroup(String name) { this(Thread.currentThread().getThreadGroup(), name); }

    public ThreadGroup(ThreadGroup parent, String name) {
        this.parent = parent;
        this.name = name;
        maxPriority = parent.maxPriority;
    }

    public final String getName() { return name; }
    public final ThreadGroup getParent() { return parent; }

    public final int getMaxPriority() {
        return parent == null ? maxPriority : Math.min(maxPriority, parent.getMaxPriority());
    }

    public final boolean parentOf(ThreadGroup group) {
        return group != null && (group == this || parentOf(group.parent));
    }

    public int activeCount() { return threads().size(); }
    public String toString() { return getClass().getName() + "[name=" + name + ",maxpri=" + getMaxPriority() + "]"; }

    public final void setMaxPriority(int priority) {
        if (priority >= Thread.MIN_PRIORITY && priority <= Thread.MAX_PRIORITY) maxPriority = priority;
    }

    public int enumerate(Thread[] target) {
        List<Thread> threads = threads();
        int count = Math.min(target.length, threads.size());
        for (int i = 0; i < count; i++) target[i] = threads.get(i);
        return count;
    }

    public final void interrupt() {
        for (Thread thread : threads()) thread.interrupt();
    }

    private List<Thread> threads() {
        List<Thread> threads = new ArrayList<>();
        for (Thread thread : Thread.getThreads()) {
            if (parentOf(thread.group())) threads.add(thread);
        }
        return threads;
    }

    public void uncaughtException(Thread thread, Throwable thrown) {
        Thread.UncaughtExceptionHandler fallback =
                parent != null ? parent : Thread.getDefaultUncaughtExceptionHandler();
        if (fallback != null) {
            fallback.uncaughtException(thread, thrown);
            return;
        }
        System.err.print("Exception in thread \"" + thread.getName() + "\" ");
        thrown.printStackTrace(System.err);
    }
}
