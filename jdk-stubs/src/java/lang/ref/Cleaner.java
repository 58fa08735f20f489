package java.lang.ref;

import java.util.Collections;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;

/** Runs actions, on a thread of its own, for objects that have become unreachable. */
public final class Cleaner {
    private static int count;

    private final ReferenceQueue<Object> queue = new ReferenceQueue<>();
    /** A reference that is itself unreachable would never be queued. */
    private final Set<Registration> pending = Collections.synchronizedSet(new HashSet<>());

    public interface Cleanable {
        void clean();
    }

    private Cleaner() {}

    public static synchronized Cleaner create() {
        Cleaner cleaner = new Cleaner();
        Thread thread = new Thread(cleaner::serve, "Cleaner-" + count++);
        thread.setDaemon(true);
        thread.start();
        return cleaner;
    }

    public Cleanable register(Object object, Runnable action) {
        Registration registration =
                new Registration(Objects.requireNonNull(object, "obj"), Objects.requireNonNull(action, "action"));
        pending.add(registration);
        return registration;
    }

    private void serve() {
        while (true) {
            try {
                ((Cleanable) queue.remove()).clean();
            } catch (InterruptedException | RuntimeException | Error e) {
                // The API has a cleaning action's exceptions ignored.
            }
        }
    }

    private final class Registration extends PhantomReference<Object> implements Cleanable {
        private final Runnable action;

        Registration(Object object, Runnable action) {
            super(object, queue);
            this.action = action;
        }

        public void clean() {
            if (pending.remove(this)) action.run();
        }
    }
}
