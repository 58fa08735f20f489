import java.io.IOException;

/** A toy: flipping every bit both locks and unlocks. As a program it filters standard input. */
public class Cipher {
    static byte[] flip(byte[] bytes) {
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] ^= (byte) 0xFF;
        }
        return bytes;
    }

    public static void main(String[] args) throws IOException {
        System.out.write(flip(System.in.readAllBytes()));
        System.out.flush();
    }
}
