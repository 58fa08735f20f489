package java.io;

/** Reads another stream in large pieces, and can go back to a mark. */
public class BufferedInputStream extends FilterInputStream {
    protected volatile byte[] buf;
    protected int count;
    protected int pos;
    protected int markpos = -1;
    protected int marklimit;

    public BufferedInputStream(InputStream in) { this(in, BUFFER_SIZE); }

    public BufferedInputStream(InputStream in, int size) {
        super(in);
        if (size <= 0) throw new IllegalArgumentException("Buffer size <= 0");
        buf = new byte[size];
    }

    private InputStream source() throws IOException {
        InputStream source = in;
        if (source == null) throw new IOException("Stream closed");
        return source;
    }

    /** Refills the exhausted buffer, keeping what follows the mark. Returns false at the end. */
    private boolean fill() throws IOException {
        if (markpos >= 0 && pos == buf.length) {
            if (markpos > 0) {
                System.arraycopy(buf, markpos, buf, 0, pos -= markpos);
                markpos = 0;
            } else if (buf.length < marklimit) {
                buf = resized(buf, (int) Math.min(2L * buf.length, marklimit));
            } else {
                markpos = -1;
            }
        }
        if (markpos < 0) pos = 0;
        count = pos;
        count += Math.max(source().read(buf, pos, buf.length - pos), 0);
        return pos < count;
    }

    public synchronized int read() throws IOException { return pos < count || fill() ? buf[pos++] & 0xFF : -1; }

    public synchronized int read(byte[] bytes, int offset, int length) throws IOException {
        source();
        if ((offset | length) < 0 || length > bytes.length - offset) throw new IndexOutOfBoundsException();
        int total = 0;
        while (total < length && (total == 0 || source().available() > 0)) {
            int step = readOnce(bytes, offset + total, length - total);
            if (step <= 0) return total == 0 ? step : total;
            total += step;
        }
        return total;
    }

    private int readOnce(byte[] bytes, int offset, int length) throws IOException {
        if (pos >= count && length >= buf.length && markpos < 0) return source().read(bytes, offset, length);
        if (pos >= count && !fill()) return -1;
        int step = Math.min(length, count - pos);
        System.arraycopy(buf, pos, bytes, offset, step);
        pos += step;
        return step;
    }

    public synchronized long skip(long wanted) throws IOException {
        if (pos >= count && markpos < 0) return wanted <= 0 ? 0 : source().skip(wanted);
        if (wanted <= 0 || pos >= count && !fill()) return 0;
        int step = (int) Math.min(wanted, count - pos);
        pos += step;
        return step;
    }

    public synchronized int available() throws IOException {
        return (int) Math.min((long) source().available() + count - pos, Integer.MAX_VALUE);
    }

    public boolean markSupported() { return true; }

    public synchronized void mark(int readLimit) {
        marklimit = readLimit;
        markpos = pos;
    }

    public synchronized void reset() throws IOException {
        source();
        if (markpos < 0) throw new IOException("Resetting to invalid mark");
        pos = markpos;
    }

    public void close() throws IOException {
        InputStream source = in;
        in = null;
        count = pos;
        if (source != null) source.close();
    }
}
