import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.concurrent.Semaphore;

public class Main {
    static final Semaphore DONE = new Semaphore(0);
    static final Semaphore NEVER = new Semaphore(0);
    static volatile long sum;

    static Thread run(Runnable task) {
        Thread thread = new Thread(() -> {
            task.run();
            DONE.release();
            NEVER.acquireUninterruptibly();
        });
        thread.setDaemon(true);
        thread.start();
        DONE.acquireUninterruptibly();
        return thread;
    }

    public static void main(String[] args) {
        Thread sleeper = run(() -> {
            for (int i = 0; i < 3000; i++) Thread.yield();
            try { Thread.sleep(800); } catch (InterruptedException e) {}
        });
        Thread worker = run(() -> {
            long end = System.nanoTime() + 500_000_000;
            while (System.nanoTime() < end) sum++;
        });
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long worked = threads.getThreadCpuTime(worker.getId());
        System.out.println("the worker has used more: " + (worked > 2 * threads.getThreadCpuTime(sleeper.getId())));
    }
}
