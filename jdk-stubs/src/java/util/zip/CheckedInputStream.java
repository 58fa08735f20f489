package java.util.zip;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Feeds a checksum with what is read or skipped. */
public class CheckedInputStream extends FilterInputStream {
    private final Checksum checksum;

    public CheckedInputStream(InputStream in, Checksum checksum) {
        super(in);
        this.checksum = checksum;
    }

    public Checksum getChecksum() { return checksum; }

    public int read() throws IOException {
        int value = in.read();
        if (value >= 0) checksum.update(value);
        return value;
    }

    public int read(byte[] bytes, int offset, int length) throws IOException {
        int count = in.read(bytes, offset, length);
        if (count > 0) checksum.update(bytes, offset, count);
        return count;
    }

    public long skip(long count) throws IOException {
        long skipped = 0;
        while (skipped < count && read() >= 0) skipped++;
        return skipped;
    }
}
