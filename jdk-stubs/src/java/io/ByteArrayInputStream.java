package java.io;

import java.util.Objects;

/** Reads from an array. */
public class ByteArrayInputStream extends InputStream {
    protected byte[] buf;
    protected int pos;
    protected int mark;
    protected int count;

    public ByteArrayInputStream(byte[] bytes) { this(bytes, 0, bytes.length); }

    public ByteArrayInputStream(byte[] bytes, int offset, int length) {
        buf = bytes;
        pos = mark = offset;
        count = Math.min(offset + length, bytes.length);
    }

    public synchronized int read() { return pos < count ? buf[pos++] & 0xFF : -1; }

    public synchronized int read(byte[] bytes, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        if (pos >= count) return -1;
        int step = Math.min(length, count - pos);
        System.arraycopy(buf, pos, bytes, offset, step);
        pos += step;
        return step;
    }

    public synchronized byte[] readAllBytes() {
        byte[] rest = new byte[Math.max(count - pos, 0)];
        read(rest, 0, rest.length);
        return rest;
    }

    public synchronized long skip(long wanted) {
        int step = (int) Math.max(Math.min(wanted, count - pos), 0);
        pos += step;
        return step;
    }

    public synchronized int available() { return count - pos; }
    public boolean markSupported() { return true; }
    public void mark(int readLimit) { mark = pos; }
    public synchronized void reset() { pos = mark; }
}
