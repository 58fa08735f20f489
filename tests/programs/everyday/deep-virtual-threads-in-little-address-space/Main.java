import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;

public class Main {
    static int recurse(int depth) {
        return depth == 0 ? 0 : recurse(depth - 1) + 1;
    }

    public static void main(String[] args) throws Exception {
        if (args.length == 0) {
            String java = ProcessHandle.current().info().command().orElseThrow();
            String script = "ulimit -v 5860000; exec \"$0\" -Xmx256m -cp classes Main child";
            System.out.println("status " + new ProcessBuilder("sh", "-c", script, java).inheritIO().start().waitFor());
            return;
        }
        CountDownLatch allStarted = new CountDownLatch(1);
        AtomicInteger overflowed = new AtomicInteger();
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < 300; i++) {
            threads.add(Thread.startVirtualThread(() -> {
                try {
                    allStarted.await();
                    recurse(5000);
                } catch (InterruptedException | StackOverflowError e) {
                    overflowed.incrementAndGet();
                }
            }));
        }
        allStarted.countDown();
        for (Thread thread : threads) thread.join();
        System.out.println(overflowed + " overflowed");
    }
}
