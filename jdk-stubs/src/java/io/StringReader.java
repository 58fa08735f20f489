package java.io;

import java.util.Objects;

/** Reads from a string. */
public class StringReader extends Reader {
    private String text;
    private int position;
    private int mark;

    public StringReader(String text) { this.text = Objects.requireNonNull(text); }

    private int remaining() throws IOException {
        if (text == null) throw new IOException("Stream closed");
        return text.length() - position;
    }

    public synchronized int read() throws IOException { return remaining() > 0 ? text.charAt(position++) : -1; }

    public synchronized int read(char[] chars, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, chars.length);
        int step = Math.min(length, remaining());
        text.getChars(position, position += step, chars, offset);
        return step == 0 && length > 0 ? -1 : step;
    }

    public boolean ready() throws IOException { return remaining() >= 0; }
    public boolean markSupported() { return true; }
    public void mark(int readLimit) throws IOException { mark = position; }
    public void reset() throws IOException { position = mark; }
    public void close() { text = null; }
}
