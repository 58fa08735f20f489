package java.io;

/** A reader that can take characters back. */
public class PushbackReader extends FilterReader {
    private final char[] buffer;
    private int position;

    public PushbackReader(Reader in) { this(in, 1); }

    public PushbackReader(Reader in, int size) {
        super(in);
        if (size <= 0) throw new IllegalArgumentException("size <= 0");
        buffer = new char[size];
        position = size;
    }

    public int read() throws IOException { return position < buffer.length ? buffer[position++] : in.read(); }

    public int read(char[] chars, int offset, int length) throws IOException {
        int kept = Math.min(length, buffer.length - position);
        System.arraycopy(buffer, position, chars, offset, kept);
        position += kept;
        int more = kept < length ? in.read(chars, offset + kept, length - kept) : 0;
        return more < 0 && kept > 0 ? kept : kept + more;
    }

    public void unread(int c) throws IOException { unread(new char[] {(char) c}); }
    public void unread(char[] chars) throws IOException { unread(chars, 0, chars.length); }

    public void unread(char[] chars, int offset, int length) throws IOException {
        if (length > position) throw new IOException("Pushback buffer overflow");
        System.arraycopy(chars, offset, buffer, position -= length, length);
    }

    public long skip(long count) throws IOException {
        int kept = (int) Math.max(Math.min(count, buffer.length - position), 0);
        position += kept;
        return kept + in.skip(count - kept);
    }

    public boolean ready() throws IOException { return position < buffer.length || in.ready(); }
    public boolean markSupported() { return false; }
    public void mark(int readLimit) throws IOException { throw new IOException("mark/reset not supported"); }
    public void reset() throws IOException { throw new IOException("mark/reset not supported"); }
}
