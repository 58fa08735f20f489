import java.lang.ref.WeakReference;
import java.util.Set;

public class Main {
    static class Worker extends Thread {
        final byte[] ballast = new byte[4000];

        @Override
        public void run() {
            while (!mayEnd) {
                Thread.yield();
            }
        }
    }

    static volatile boolean mayEnd = true;
    static Object[] chain;

    /** Once this is cleared, the library's threads have work. So others get a turn while the heap is full. */
    static Object referent = new Object();
    static Object reference = new WeakReference<>(referent);

    public static void main(String[] args) throws Exception {
        // Nothing must be left to load later.
        Thread.getAllStackTraces();
        Worker first = new Worker();
        first.start();
        first.join();

        mayEnd = false;
        for (int i = 0; i < 600; i++) {
            Worker worker = new Worker();
            worker.setDaemon(true);
            worker.start();
        }
        try {
            while (true) {
                chain = new Object[] {chain, null, null, null};
            }
        } catch (OutOfMemoryError e) {
            referent = null;
            mayEnd = true;
        }
        Set<Thread> threads;
        try {
            threads = Thread.getAllStackTraces().keySet();
            chain = null;
        } catch (OutOfMemoryError e) {
            chain = null;
            threads = Set.of();
        }
        System.gc();
        System.out.println(threads.stream().allMatch(thread -> thread.getName() != null));
    }
}
