package java.util.zip;

/** The checksum of zip files. */
public class CRC32 implements Checksum {
    private int crc;

    public CRC32() {}

    public void update(int value) { crc = update(crc, value); }
    public long getValue() { return crc & 0xFFFFFFFFL; }
    public void reset() { crc = 0; }

    public void update(byte[] bytes, int offset, int length) {
        if (offset < 0 || length < 0 || length > bytes.length - offset) throw new ArrayIndexOutOfBoundsException();
        crc = updateBytes0(crc, bytes, offset, length);
    }

    private static native int update(int crc, int value);
    private static native int updateBytes0(int crc, byte[] bytes, int offset, int length);
}
