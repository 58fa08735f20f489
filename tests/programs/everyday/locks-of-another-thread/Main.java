import java.lang.management.LockInfo;
import java.lang.management.ManagementFactory;
import java.lang.management.MonitorInfo;
import java.lang.management.ThreadInfo;
import java.util.concurrent.locks.ReentrantReadWriteLock;

public class Main {
    static final ReentrantReadWriteLock LOCK = new ReentrantReadWriteLock();

    static synchronized void outer() {
        synchronized ("first") {
            synchronized (new StringBuilder()) {
                new Main().inner();
            }
        }
    }

    synchronized void inner() {
        LOCK.writeLock().lock();
        int[] awaited = {};
        synchronized (awaited) {
            try {
                awaited.wait();
            } catch (InterruptedException expected) {
                LOCK.writeLock().unlock();
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Thread holder = new Thread(Main::outer);
        holder.start();
        while (holder.getState() != Thread.State.WAITING) Thread.sleep(1);
        long[] ids = {holder.getId()};
        ThreadInfo info = ManagementFactory.getThreadMXBean().getThreadInfo(ids, true, true)[0];
        for (MonitorInfo monitor : info.getLockedMonitors()) {
            System.out.println(monitor.getClassName() + " in " + monitor.getLockedStackFrame().getMethodName());
        }
        for (LockInfo lock : info.getLockedSynchronizers()) System.out.println(lock.getClassName());
        info = ManagementFactory.getThreadMXBean().getThreadInfo(ids, false, false, 0)[0];
        System.out.println(info.getLockedMonitors().length + " " + info.getLockedSynchronizers().length);
        System.out.println(info.getStackTrace().length);
        holder.interrupt();
    }
}
