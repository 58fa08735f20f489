package java.io;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** A source of characters. */
public abstract class Reader implements Readable, Closeable {
    protected Object lock;

    protected Reader() { lock = this; }
    protected Reader(Object lock) { this.lock = Objects.requireNonNull(lock); }

    public static Reader nullReader() { return new StringReader(""); }
    public static Reader of(CharSequence text) { return new StringReader(text.toString()); }

    public abstract int read(char[] chars, int offset, int length) throws IOException;
    public abstract void close() throws IOException;
    public int read(char[] chars) throws IOException { return read(chars, 0, chars.length); }

    public int read() throws IOException {
        char[] one = new char[1];
        return read(one, 0, 1) < 0 ? -1 : one[0];
    }

    public long skip(long count) throws IOException {
        if (count < 0) throw new IllegalArgumentException("skip value is negative");
        char[] scratch = new char[(int) Math.min(count, InputStream.BUFFER_SIZE)];
        long left = count;
        for (int step; left > 0 && (step = read(scratch, 0, (int) Math.min(left, scratch.length))) >= 0; ) left -= step;
        return count - left;
    }

    public long transferTo(Writer out) throws IOException {
        char[] buffer = new char[InputStream.BUFFER_SIZE];
        long total = 0;
        for (int count; (count = read(buffer, 0, buffer.length)) >= 0; total += count) out.write(buffer, 0, count);
        return total;
    }

    public String readAllAsString() throws IOException {
        StringWriter text = new StringWriter();
        transferTo(text);
        return text.toString();
    }

    public List<String> readAllLines() throws IOException {
        BufferedReader reader = new BufferedReader(this);
        List<String> lines = new ArrayList<>();
        for (String line; (line = reader.readLine()) != null; ) lines.add(line);
        return Collections.unmodifiableList(lines);
    }

    public boolean ready() throws IOException { return false; }
    public boolean markSupported() { return false; }
    public void mark(int readLimit) throws IOException { throw new IOException("mark() not supported"); }
    public void reset() throws IOException { throw new IOException("reset() not supported"); }
}
