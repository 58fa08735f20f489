package java.io;

/** Writes to a string buffer. */
public class StringWriter extends Writer {
    private final StringBuffer buffer;

    public StringWriter() { this(16); }

    public StringWriter(int size) {
        if (size < 0) throw new IllegalArgumentException("Negative buffer size");
        buffer = new StringBuffer(size);
    }

    public void write(int c) { buffer.append((char) c); }
    public void write(char[] chars, int offset, int length) { buffer.append(chars, offset, length); }
    public void write(String text) { buffer.append(text); }
    public void write(String text, int offset, int length) { buffer.append(text, offset, offset + length); }
    public StringWriter append(char c) { return append(String.valueOf(c)); }

    public StringWriter append(CharSequence text, int start, int end) {
        return append(String.valueOf(text).substring(start, end));
    }

    public StringWriter append(CharSequence text) {
        write(String.valueOf(text));
        return this;
    }

    public StringBuffer getBuffer() { return buffer; }
    public String toString() { return buffer.toString(); }
    public void flush() {}
    public void close() throws IOException {}
}
