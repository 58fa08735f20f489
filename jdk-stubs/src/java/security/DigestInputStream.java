package java.security;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Feeds a digest with what is read. */
public class DigestInputStream extends FilterInputStream {
    protected MessageDigest digest;

    public DigestInputStream(InputStream in, MessageDigest digest) {
        super(in);
        this.digest = digest;
    }

    public MessageDigest getMessageDigest() { return digest; }

    public int read() throws IOException {
        int value = in.read();
        if (value >= 0) digest.update((byte) value);
        return value;
    }

    public int read(byte[] bytes, int offset, int length) throws IOException {
        int count = in.read(bytes, offset, length);
        if (count > 0) digest.update(bytes, offset, count);
        return count;
    }
}
