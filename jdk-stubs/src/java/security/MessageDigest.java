package java.security;

import cortado.internal.Natives;
import cortado.internal.Unsupported;
import java.io.ByteArrayOutputStream;

/** MD5, SHA-1 or one of the SHA-2 family. It keeps the message until the digest is asked for. */
public class MessageDigest implements Cloneable {
    private final String algorithm;
    private final String standardName;
    private final ByteArrayOutputStream message = new ByteArrayOutputStream();

    private MessageDigest(String algorithm, String standardName) {
        this.algorithm = algorithm;
        this.standardName = standardName;
    }

    public static MessageDigest getInstance(String algorithm) throws NoSuchAlgorithmException {
        String name = algorithm.toUpperCase();
        return new MessageDigest(algorithm, switch (name) {
            case "MD5", "SHA-1", "SHA-224", "SHA-256", "SHA-384", "SHA-512" -> name;
            case "SHA1", "SHA224", "SHA256", "SHA384", "SHA512" -> "SHA-" + name.substring(3);
            case "SHA" -> "SHA-1";
            case "MD2", "SHA-512/224", "SHA-512/256", "SHA3-224", "SHA3-256", "SHA3-384",
                    "SHA3-512" -> throw Unsupported.feature(algorithm);
            default -> throw new NoSuchAlgorithmException(algorithm + " MessageDigest not available");
        });
    }

    public static boolean isEqual(byte[] a, byte[] b) {
        if (a == null || b == null || a.length != b.length) return a == b;
        int difference = 0;
        for (int i = 0; i < a.length; i++) difference |= a[i] ^ b[i];
        return difference == 0;
    }

    public final String getAlgorithm() { return algorithm; }
    public final int getDigestLength() { return Natives.digest(standardName, new byte[0]).length; }
    public void update(byte value) { message.write(value); }
    public void update(byte[] bytes) { message.writeBytes(bytes); }
    public void update(byte[] bytes, int offset, int length) { message.write(bytes, offset, length); }
    public void reset() { message.reset(); }

    public byte[] digest(byte[] rest) {
        update(rest);
        return digest();
    }

    public byte[] digest() {
        byte[] bytes = message.toByteArray();
        reset();
        return Natives.digest(standardName, bytes);
    }

    public Object clone() throws CloneNotSupportedException {
        MessageDigest twin = new MessageDigest(algorithm, standardName);
        twin.update(message.toByteArray());
        return twin;
    }
}
