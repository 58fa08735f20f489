package java.util.zip;

/** A running checksum of bytes. */
public interface Checksum {
    void update(int value);
    void update(byte[] bytes, int offset, int length);
    default void update(byte[] bytes) { update(bytes, 0, bytes.length); }
    long getValue();
    void reset();
}
