import java.lang.management.*;
import java.util.Arrays;
import java.util.concurrent.CyclicBarrier;

public class Main {
    static final CyclicBarrier BOTH = new CyclicBarrier(2);

    static void lock(String name, Object first, Object second) {
        Thread thread = new Thread(() -> {
            synchronized (first) {
                try {
                    BOTH.await();
                } catch (Exception e) {
                    throw new IllegalStateException(e);
                }
                synchronized (second) {
                    System.out.println("never");
                }
            }
        }, name);
        thread.setDaemon(true);
        thread.start();
    }

    public static void main(String[] args) throws Exception {
        RuntimeMXBean runtime = ManagementFactory.getRuntimeMXBean();
        System.out.println(runtime.getInputArguments().stream().filter(it -> !it.equals("-Xcomp")).toList() + " " + runtime.getName().startsWith(ProcessHandle.current().pid() + "@"));
        System.out.println(runtime.getStartTime() + runtime.getUptime() - System.currentTimeMillis() < 1000);

        System.gc();
        System.out.println(ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() > 0);
        System.out.println(ManagementFactory.getGarbageCollectorMXBeans().stream().anyMatch(it -> it.getCollectionCount() > 0));
        // The first bean is for young collections, and there is another.
        var young = ManagementFactory.getGarbageCollectorMXBeans().get(0);
        long youngCount = young.getCollectionCount();
        System.gc();
        System.out.println(young.getCollectionCount() == youngCount);
        System.out.println(ManagementFactory.getClassLoadingMXBean().getLoadedClassCount() > 100);
        System.out.println(ManagementFactory.getOperatingSystemMXBean().getAvailableProcessors() > 0);
        System.out.println(ManagementFactory.getPlatformMBeanServer().isRegistered(runtime.getObjectName()));

        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        System.out.println(Arrays.toString(threads.findDeadlockedThreads()));
        lock("one", "a", "b");
        lock("other", "b", "a");
        while (threads.findDeadlockedThreads() == null) {
            Thread.sleep(10);
        }
        Arrays.stream(threads.getThreadInfo(threads.findDeadlockedThreads(), 1))
                .map(it -> it.getThreadName() + " " + it.getThreadState() + " by " + it.getLockOwnerName())
                .sorted()
                .forEach(System.out::println);
        System.out.println(threads.dumpAllThreads(false, false).length >= 3 && threads.getPeakThreadCount() >= 3);
    }
}
