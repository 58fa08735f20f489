import java.util.Arrays;
import java.util.concurrent.BrokenBarrierException;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

public class Philosophers {
    static final int SEATS = 5;
    static final Lock[] FORKS = new Lock[SEATS];
    static final Semaphore ROOM = new Semaphore(SEATS - 1, true);
    static final AtomicIntegerArray MEALS = new AtomicIntegerArray(SEATS);
    static final CyclicBarrier COURSE = new CyclicBarrier(SEATS, () -> System.out.println(MEALS));

    static void eat(int seat) throws InterruptedException {
        Lock right = FORKS[(seat + 1) % SEATS];
        ROOM.acquire();
        FORKS[seat].lock();
        try {
            while (!right.tryLock(1, TimeUnit.MILLISECONDS)) Thread.onSpinWait();
            Thread.sleep(ThreadLocalRandom.current().nextInt(2));
            MEALS.incrementAndGet(seat);
            right.unlock();
        } finally {
            FORKS[seat].unlock();
            ROOM.release();
        }
    }

    public static void main(String[] args) {
        Arrays.setAll(FORKS, seat -> new ReentrantLock());
        for (int i = 0; i < SEATS; i++) {
            int seat = i;
            new Thread(() -> {
                try {
                    for (int meal = 1; meal <= 12; meal++) {
                        eat(seat);
                        if (meal % 4 == 0) COURSE.await();
                    }
                } catch (InterruptedException | BrokenBarrierException e) {
                    throw new AssertionError(e);
                }
            }).start();
        }
    }
}
