import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.CountDownLatch;

public class Main {
    static volatile boolean isClosed;

    public static void main(String[] args) throws InterruptedException {
        Arena job = Arena.ofShared();
        CountDownLatch started = new CountDownLatch(1);
        Thread worker = new Thread(() -> {
            MemorySegment.Scope scope = job.scope();
            MemorySegment other = Arena.global().allocate(4 << 20);
            while (scope.isAlive() || !isClosed) {
                other.fill((byte) 1);
                started.countDown();
            }
        });
        worker.start();
        started.await();
        job.close();
        isClosed = true;
        System.out.println("closed");
    }
}
