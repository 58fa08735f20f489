package java.lang;

import cortado.internal.AtExit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The shutdown sequence (JLS 12.8): the hooks run, all at once, and then the VM halts. */
final class Shutdown {
    /** Guards the fields. The class's own lock is held for the whole sequence, so a second `exit` never returns. */
    private static final Object LOCK = new Object();

    private static List<Thread> hooks;
    private static boolean begun;

    private Shutdown() {}

    static void addHook(Thread hook) {
        synchronized (LOCK) {
            if (begun) throw new IllegalStateException("Shutdown in progress");
            if (hook.isAlive()) throw new IllegalArgumentException("Hook already running");
            if (hooks == null) hooks = new ArrayList<>();
            if (hooks.contains(hook)) throw new IllegalArgumentException("Hook previously registered");
            hooks.add(hook);
        }
    }

    static boolean removeHook(Thread hook) {
        synchronized (LOCK) {
            if (begun) throw new IllegalStateException("Shutdown in progress");
            Objects.requireNonNull(hook);
            return hooks != null && hooks.remove(hook);
        }
    }

    /** Called by Runtime.exit, and by the VM on a signal. */
    static synchronized void exit(int status) {
        shutdown();
        halt0(status);
    }

    /** Called by the VM when the last non-daemon thread has ended. */
    static synchronized void shutdown() {
        synchronized (LOCK) {
            if (begun) return;
            begun = true;
        }
        if (hooks != null) runHooks();
        if (AtExit.action != null) AtExit.action.run();
    }

    private static void runHooks() {
        for (Thread hook : hooks) {
            if (hook.getState() == Thread.State.NEW) hook.start();
        }
        for (Thread hook : hooks) {
            while (hook.isAlive()) {
                try {
                    hook.join();
                } catch (InterruptedException e) {
                    continue;
                }
            }
        }
    }

    static native void beforeHalt();
    static native void halt0(int status);
}
