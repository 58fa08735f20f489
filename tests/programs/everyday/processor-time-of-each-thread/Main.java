import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.concurrent.Semaphore;

public class Main {
    static final long WORK = 200_000_000;

    public static void main(String[] args) throws Exception {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        System.out.println(threads.isThreadCpuTimeSupported() + " " + threads.isThreadCpuTimeEnabled());
        Semaphore worked = new Semaphore(0);
        Semaphore measured = new Semaphore(0);
        Thread worker = new Thread(() -> {
            while (threads.getCurrentThreadCpuTime() < WORK) {}
            worked.release();
            measured.acquireUninterruptibly();
        });
        long before = threads.getCurrentThreadCpuTime();
        worker.start();
        worked.acquire();
        System.out.println("waiter " + (threads.getCurrentThreadCpuTime() - before < WORK / 2));
        System.out.println("worker " + (threads.getThreadCpuTime(worker.getId()) >= WORK));
        System.out.println("user " + (threads.getThreadUserTime(worker.getId()) < 2 * WORK));
        measured.release();
        worker.join();
        System.out.println("ended " + threads.getThreadCpuTime(worker.getId()));
        threads.setThreadCpuTimeEnabled(false);
        System.out.println("off " + threads.getCurrentThreadCpuTime());
    }
}
