import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.Random;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

public class Main {
    static final double[] EDGES = {
        0, 5e-324, 3e-310, 0.1, 0.3, 1, 3, 7.3, 360, 720, 1e9, 4.5e15, 9.1e15, 1e19, 3e38, 1e300, Double.MAX_VALUE,
        Double.POSITIVE_INFINITY, Double.NaN,
    };

    static long remainders(double dividend, double divisor) {
        return Double.doubleToLongBits(dividend % divisor) + Float.floatToIntBits((float) dividend % (float) divisor);
    }

    static long fillAndRead(ByteBuffer buffer, int round) {
        buffer.putLong(round & 31, round * 0x9E3779B97F4A7C15L).put(40, (byte) round).putChar(41, (char) -round);
        return buffer.getInt(round & 15) + buffer.get(40) + buffer.getChar(41) + buffer.getShort(41);
    }

    public static void main(String[] args) {
        long sum = 0;
        for (int round = 0; round < 60; round++) {
            for (double dividend : EDGES) {
                for (double divisor : EDGES) {
                    double scaled = dividend * (round / 4 + 1);
                    long bits = remainders(round % 2 == 0 ? scaled : -scaled, round % 4 < 2 ? divisor : -divisor);
                    sum = Long.rotateLeft(sum, 7) * 31 + bits;
                }
            }
        }
        System.out.println("remainders " + sum);

        for (ByteBuffer buffer : new ByteBuffer[] {ByteBuffer.allocateDirect(64), ByteBuffer.allocate(64)}) {
            sum = 0;
            for (int round = 0; round < 30_000; round++) sum = sum * 31 + fillAndRead(buffer, round);
            System.out.println("buffer " + sum);
        }

        Random random = new Random(1);
        for (int length : new int[] {0, 1, 127, 128, 129, 6144, 20_000}) {
            byte[] bytes = new byte[length];
            random.nextBytes(bytes);
            CRC32 plain = new CRC32();
            CRC32C castagnoli = new CRC32C();
            plain.update(bytes);
            castagnoli.update(bytes);
            byte[] text = Base64.getUrlEncoder().encode(bytes);
            byte[] again = Base64.getUrlDecoder().decode(text);
            int before = Arrays.mismatch(bytes, again);
            if (length > 0) again[length * 3 / 4]++;
            System.out.println(Arrays.hashCode(text) + " " + Arrays.hashCode(random.ints(length).toArray()) + " "
                + plain.getValue() + " " + castagnoli.getValue() + " " + before + " " + Arrays.mismatch(bytes, again));
        }
    }
}
