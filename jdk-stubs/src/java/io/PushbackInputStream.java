package java.io;

/** A stream that can take bytes back. */
public class PushbackInputStream extends FilterInputStream {
    protected byte[] buf;
    protected int pos;

    public PushbackInputStream(InputStream in) { this(in, 1); }

    public PushbackInputStream(InputStream in, int size) {
        super(in);
        if (size <= 0) throw new IllegalArgumentException("size <= 0");
        buf = new byte[size];
        pos = size;
    }

    public int read() throws IOException { return pos < buf.length ? buf[pos++] & 0xFF : in.read(); }

    public int read(byte[] bytes, int offset, int length) throws IOException {
        int kept = Math.min(length, buf.length - pos);
        System.arraycopy(buf, pos, bytes, offset, kept);
        pos += kept;
        int more = kept < length ? in.read(bytes, offset + kept, length - kept) : 0;
        return more < 0 && kept > 0 ? kept : kept + more;
    }

    public void unread(int value) throws IOException { unread(new byte[] {(byte) value}); }
    public void unread(byte[] bytes) throws IOException { unread(bytes, 0, bytes.length); }

    public void unread(byte[] bytes, int offset, int length) throws IOException {
        if (length > pos) throw new IOException("Push back buffer is full");
        System.arraycopy(bytes, offset, buf, pos -= length, length);
    }

    public long skip(long count) throws IOException {
        int kept = (int) Math.max(Math.min(count, buf.length - pos), 0);
        pos += kept;
        return kept < count ? kept + in.skip(count - kept) : kept;
    }

    public int available() throws IOException { return buf.length - pos + in.available(); }
    public boolean markSupported() { return false; }
    public void mark(int readLimit) {}
    public void reset() throws IOException { throw new IOException("mark/reset not supported"); }
}
