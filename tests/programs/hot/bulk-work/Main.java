import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;

public class Main {
    static final Random RANDOM = new Random(7);

    public static void main(String[] args) throws Exception {
        for (String name : "MD5 SHA-1 SHA-224 SHA-256 SHA-384 SHA-512 SHA-512/256".split(" ")) digest(name);
        products();
        powers();
        arrays();
        searches();
        remainders();
    }

    static void digest(String name) throws Exception {
        MessageDigest digest = MessageDigest.getInstance(name);
        byte[] data = new byte[400];
        RANDOM.nextBytes(data);
        for (int length = 0; length < 300; length += 37) {
            digest.update(data, length % 7, length);
            digest.update(((MessageDigest) digest.clone()).digest());
        }
        System.out.println(name + " " + HexFormat.of().formatHex(digest.digest(), 0, 8));
    }

    /** Half of them have all bits set, so that every sum carries. */
    static BigInteger number(int bits) {
        return RANDOM.nextBoolean() ? new BigInteger(bits, RANDOM) : BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE);
    }

    static void products() {
        int hash = 0;
        for (int bits = 130; bits < 1500; bits += 29) {
            BigInteger left = number(bits);
            hash = 31 * hash + left.multiply(number(1600 - bits)).hashCode() + left.pow(2).hashCode();
        }
        System.out.println("products " + hash);
    }

    static void powers() {
        int hash = 0;
        for (int bits = 160; bits < 530; bits += 16) {
            hash = 31 * hash + number(bits + 9).modPow(number(12), number(bits).setBit(0)).hashCode();
        }
        System.out.println("powers " + hash);
    }

    static void arrays() {
        double[] special = {0.0, -0.0, 1.5, -1.5, 5e-324, -5e-324, 1 / 0.0, -1 / 0.0, Double.NaN};
        int hash = 0;
        for (int length = 0; length < 90; length += 3) {
            int[] ints = new int[length];
            long[] longs = new long[length];
            double[] doubles = new double[length];
            byte[] bytes = new byte[length];
            RANDOM.nextBytes(bytes);
            for (int i = 0; i < length; i++) {
                ints[i] = RANDOM.nextInt();
                longs[i] = RANDOM.nextLong();
                doubles[i] = special[RANDOM.nextInt(special.length - length % 2)];
            }
            Arrays.sort(ints, length / 4, length);
            Arrays.sort(longs);
            Arrays.sort(doubles);
            hash = 31 * hash + Arrays.hashCode(ints) + Arrays.hashCode(longs) + Arrays.hashCode(doubles);
            hash = 31 * hash + Arrays.hashCode(bytes) + new String(bytes, StandardCharsets.ISO_8859_1).hashCode();
        }
        System.out.println("arrays " + hash);
    }

    static void searches() throws Exception {
        int hash = 0;
        for (int length = 0; length < 150; length += 7) {
            String text = "ab".repeat(length) + "é" + "abc".repeat(length);
            hash = 31 * hash + text.indexOf("abc") + text.indexOf('é', length) + text.indexOf("", 5) + text.indexOf("cb");
            hash = 31 * hash + Arrays.hashCode(text.getBytes("UTF-8")) + (text + "文").indexOf("c文");
        }
        System.out.println("searches " + hash);
    }

    static void remainders() {
        long hash = 0;
        for (int i = -20_000; i < 20_000; i++) hash = 31 * hash + Double.doubleToLongBits(i * 0.1 % (i % 50 * 0.1));
        System.out.println("remainders " + hash);
    }
}
