import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.CountDownLatch;

public class Main {
    static Thread startComparing(Arena arena) throws InterruptedException {
        MemorySegment one = arena.allocate(4 << 20);
        MemorySegment other = arena.allocate(4 << 20);
        CountDownLatch started = new CountDownLatch(1);
        Thread thread = new Thread(() -> {
            try {
                while (one.mismatch(other) < 0) {
                    started.countDown();
                }
            } catch (IllegalStateException e) {
                System.out.println(e);
            }
        });
        thread.start();
        started.await();
        return thread;
    }

    public static void main(String[] args) throws InterruptedException {
        Arena first = Arena.ofShared();
        Arena second = Arena.ofShared();
        Thread inFirst = startComparing(first);
        Thread inSecond = startComparing(second);
        first.close();
        inFirst.join();
        System.out.println(inSecond.isAlive());
        second.close();
        inSecond.join();
    }
}
