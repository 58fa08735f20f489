package java.io;

/** Reads from an array. */
public class CharArrayReader extends Reader {
    protected char[] buf;
    protected int pos;
    protected int markedPos;
    protected int count;

    public CharArrayReader(char[] chars) { this(chars, 0, chars.length); }

    public CharArrayReader(char[] chars, int offset, int length) {
        if (offset < 0 || offset > chars.length || length < 0) throw new IllegalArgumentException();
        buf = chars;
        pos = markedPos = offset;
        count = offset + Math.min(length, chars.length - offset);
    }

    public synchronized int read(char[] chars, int offset, int length) throws IOException {
        if (!ready()) return length == 0 ? 0 : -1;
        int step = Math.min(length, count - pos);
        System.arraycopy(buf, pos, chars, offset, step);
        pos += step;
        return step;
    }

    public boolean ready() throws IOException {
        if (buf == null) throw new IOException("Stream closed");
        return pos < count;
    }

    public boolean markSupported() { return true; }
    public void mark(int readLimit) throws IOException { markedPos = pos; }
    public void reset() throws IOException { pos = markedPos; }
    public void close() { buf = null; }
}
