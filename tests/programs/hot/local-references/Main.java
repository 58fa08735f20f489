import java.lang.ref.Reference;
import java.lang.ref.WeakReference;

public class Main {
    record Holder(Object resource) {}

    static WeakReference<Object> watcher;
    static int survived;
    static int lost;

    /** So many kinds that the call of one is not inlined. */
    static final Runnable[] WORK = {() -> {}, () -> {}, () -> {}, () -> {}, () -> {}, () -> {}, Main::collect};

    static void collect() {
        System.gc();
        lost += watcher != null && watcher.get() == null ? 1 : 0;
    }

    static boolean survives(Runnable work) {
        WeakReference<Object> weak = new WeakReference<>(new Object());
        work.run();
        return weak.get() != null;
    }

    static void hold(Runnable work) {
        Holder holder = new Holder(new Object());
        watcher = new WeakReference<>(holder.resource);
        work.run();
        Reference.reachabilityFence(holder);
    }

    public static void main(String[] args) {
        for (int i = 0; i < 1_000_000; i++) {
            boolean collects = i % 100_000 == 0;
            Runnable work = WORK[collects ? 6 : i % 6];
            watcher = null;
            survived += survives(work) & collects ? 1 : 0;
            hold(work);
        }
        System.out.println("survived: " + survived + ", lost: " + lost);
    }
}
