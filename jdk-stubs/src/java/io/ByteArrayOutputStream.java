package java.io;

import cortado.internal.Codec;
import java.nio.charset.Charset;
import java.util.Objects;

/** Writes to an array that grows. */
public class ByteArrayOutputStream extends OutputStream {
    protected byte[] buf;
    protected int count;

    public ByteArrayOutputStream() { this(32); }

    public ByteArrayOutputStream(int size) {
        if (size < 0) throw new IllegalArgumentException("Negative initial size: " + size);
        buf = new byte[size];
    }

    private void grow(int extra) {
        buf = InputStream.resized(buf, (int) Math.min((long) count + Math.max(extra, count), Integer.MAX_VALUE));
    }

    public synchronized void write(int value) {
        if (count == buf.length) grow(1);
        buf[count++] = (byte) value;
    }

    public synchronized void write(byte[] bytes, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        if (length > buf.length - count) grow(length);
        System.arraycopy(bytes, offset, buf, count, length);
        count += length;
    }

    public void writeBytes(byte[] bytes) { write(bytes, 0, bytes.length); }
    public synchronized void writeTo(OutputStream out) throws IOException { out.write(buf, 0, count); }
    public synchronized void reset() { count = 0; }
    public synchronized int size() { return count; }
    public synchronized byte[] toByteArray() { return InputStream.resized(buf, count); }
    public synchronized String toString() { return new String(buf, 0, count); }
    public synchronized String toString(Charset charset) { return new String(buf, 0, count, charset); }

    public String toString(String charset) throws UnsupportedEncodingException {
        return toString(Codec.named(charset));
    }
}
