package java.io;

import java.util.Objects;

/** A source of bytes. */
public abstract class InputStream implements Closeable {
    static final int BUFFER_SIZE = 8192;

    public InputStream() {}

    public static InputStream nullInputStream() {
        return new BufferedInputStream(new ByteArrayInputStream(new byte[0]));
    }

    public abstract int read() throws IOException;
    public int read(byte[] bytes) throws IOException { return read(bytes, 0, bytes.length); }

    public int read(byte[] bytes, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        int count = 0;
        try {
            for (int next; count < length && (next = read()) >= 0; ) bytes[offset + count++] = (byte) next;
        } catch (IOException e) {
            if (count == 0) throw e;
        }
        return count == 0 && length > 0 ? -1 : count;
    }

    public byte[] readAllBytes() throws IOException { return readNBytes(Integer.MAX_VALUE); }

    public byte[] readNBytes(int limit) throws IOException {
        if (limit < 0) throw new IllegalArgumentException("len < 0");
        byte[] bytes = new byte[Math.min(limit, BUFFER_SIZE)];
        int count = 0;
        while ((count += readNBytes(bytes, count, bytes.length - count)) == bytes.length && count < limit) {
            bytes = resized(bytes, (int) Math.min(2L * count, limit));
        }
        return count == bytes.length ? bytes : resized(bytes, count);
    }

    /** Arrays.copyOf, without loading that large class. */
    static byte[] resized(byte[] bytes, int length) {
        byte[] copy = new byte[length];
        System.arraycopy(bytes, 0, copy, 0, Math.min(length, bytes.length));
        return copy;
    }

    public int readNBytes(byte[] bytes, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        int count = 0;
        for (int step; count < length && (step = read(bytes, offset + count, length - count)) >= 0; ) count += step;
        return count;
    }

    public long skip(long count) throws IOException {
        if (count <= 0) return 0;
        byte[] scratch = new byte[(int) Math.min(count, BUFFER_SIZE)];
        long left = count;
        for (int step; left > 0 && (step = read(scratch, 0, (int) Math.min(left, scratch.length))) >= 0; ) left -= step;
        return count - left;
    }

    public void skipNBytes(long count) throws IOException {
        while (count > 0) {
            long step = skip(count);
            if (step == 0 && read() < 0) throw new EOFException();
            count -= Math.max(step, 1);
        }
    }

    public long transferTo(OutputStream out) throws IOException {
        Objects.requireNonNull(out, "out");
        byte[] buffer = new byte[BUFFER_SIZE];
        long total = 0;
        for (int count; (count = read(buffer, 0, buffer.length)) >= 0; total += count) out.write(buffer, 0, count);
        return total;
    }

    public int available() throws IOException { return 0; }
    public void close() throws IOException {}
    public boolean markSupported() { return false; }
    public void mark(int readLimit) {}
    public void reset() throws IOException { throw new IOException("mark/reset not supported"); }
}
