import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;

public class Main {
    static final AtomicInteger INTS = new AtomicInteger();
    static final AtomicLong LONGS = new AtomicLong(1L << 40);
    static final AtomicReference<Integer> BOXES = new AtomicReference<>(0);

    static long roundTrip(ByteBuffer buffer, int n) {
        buffer.clear().position(n % 8);
        buffer.order(n % 3 == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        buffer.put((byte) n).putShort((short) -n).putChar((char) -n).putInt(-n).putLong(-n * 0x123456789L);
        buffer.putFloat(n / 4f).putDouble(n / 8.0).flip().position(n % 8);
        long sum = buffer.get() + buffer.getShort() * 3 + buffer.getChar() * 5 + buffer.getInt() * 7L + buffer.getLong();
        return sum + (long) (buffer.getFloat() * 4) + (long) (buffer.getDouble() * 8) + buffer.get(11);
    }

    static void count() {
        for (int n = 0; n < 100_000; n++) {
            INTS.incrementAndGet();
            // Only the upper half tells this from what is there.
            if (LONGS.compareAndSet((int) LONGS.get(), -1)) throw new AssertionError();
            LONGS.updateAndGet(old -> old + 2);
            BOXES.updateAndGet(old -> old + 1);
        }
    }

    public static void main(String[] args) throws InterruptedException {
        ByteBuffer[] buffers = {ByteBuffer.allocate(64), ByteBuffer.allocateDirect(64)};
        long[] sums = new long[2];
        for (int n = 0; n < 100_000; n++) sums[n < 70_000 ? 0 : 1] += roundTrip(buffers[n < 70_000 ? 0 : 1], n);
        System.out.println(sums[0] + " " + sums[1]);

        Thread other = new Thread(Main::count);
        other.start();
        count();
        other.join();
        System.out.println(INTS + " " + LONGS + " " + BOXES);
    }
}
