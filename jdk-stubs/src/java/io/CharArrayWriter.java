package java.io;

/** Writes to an array that grows. */
public class CharArrayWriter extends Writer {
    private final StringBuffer buffer;

    public CharArrayWriter() { this(32); }

    public CharArrayWriter(int size) {
        if (size < 0) throw new IllegalArgumentException("Negative initial size: " + size);
        buffer = new StringBuffer(size);
    }

    public void write(int c) { buffer.append((char) c); }
    public void write(char[] chars, int offset, int length) { buffer.append(chars, offset, length); }
    public void write(String text, int offset, int length) { buffer.append(text, offset, offset + length); }
    public CharArrayWriter append(char c) { return append(String.valueOf(c)); }

    public CharArrayWriter append(CharSequence text, int start, int end) {
        return append(String.valueOf(text).substring(start, end));
    }

    public CharArrayWriter append(CharSequence text) {
        buffer.append(text);
        return this;
    }

    public void writeTo(Writer out) throws IOException { out.write(toCharArray()); }
    public char[] toCharArray() { return toString().toCharArray(); }
    public String toString() { return buffer.toString(); }
    public int size() { return buffer.length(); }
    public void reset() { buffer.setLength(0); }
    public void flush() {}
    public void close() {}
}
