package java.io;

import java.util.Objects;

/** Reads another reader in large pieces, and finds the lines in them. */
public class BufferedReader extends Reader {
    private Reader in;
    private char[] buffer;
    private int position;
    private int limit;
    private int mark = -1;
    private int markLimit;
    /** The last line ended with a carriage return, so a line feed that follows is part of that ending. */
    private boolean skipFeed;
    private boolean skipFeedAtMark;

    public BufferedReader(Reader in) { this(in, InputStream.BUFFER_SIZE); }

    public BufferedReader(Reader in, int size) {
        super(in);
        if (size <= 0) throw new IllegalArgumentException("Buffer size <= 0");
        this.in = in;
        buffer = new char[size];
    }

    private Reader source() throws IOException {
        if (in == null) throw new IOException("Stream closed");
        return in;
    }

    /** Makes the next character available. Returns false at the end. */
    private boolean advance() throws IOException {
        if (position == limit && !fill()) return false;
        if (!skipFeed) return true;
        skipFeed = false;
        if (buffer[position] == '\n') position++;
        return advance();
    }

    private boolean fill() throws IOException {
        if (mark >= 0 && limit - mark >= markLimit) mark = -1;
        int kept = mark < 0 ? 0 : limit - mark;
        char[] target = kept == buffer.length ? new char[2 * kept] : buffer;
        System.arraycopy(buffer, limit - kept, target, 0, kept);
        buffer = target;
        if (mark > 0) mark = 0;
        position = limit = kept;
        int count;
        do count = source().read(buffer, kept, buffer.length - kept); while (count == 0);
        if (count > 0) limit += count;
        return count > 0;
    }

    public int read() throws IOException {
        synchronized (lock) {
            return advance() ? buffer[position++] : -1;
        }
    }

    public int read(char[] chars, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, chars.length);
        synchronized (lock) {
            int total = 0;
            while (total < length && (total == 0 || in.ready())) {
                if (!advance()) return total == 0 ? -1 : total;
                int step = Math.min(length - total, limit - position);
                System.arraycopy(buffer, position, chars, offset + total, step);
                position += step;
                total += step;
            }
            return total;
        }
    }

    public String readLine() throws IOException {
        synchronized (lock) {
            StringBuilder start = null;
            while (advance()) {
                char[] chars = buffer;
                int end = position;
                for (int stop = limit; end < stop && chars[end] != '\n' && chars[end] != '\r'; ) end++;
                String piece = new String(chars, position, end - position);
                position = end;
                if (end < limit) {
                    skipFeed = chars[position++] == '\r';
                    return start == null ? piece : start.append(piece).toString();
                }
                start = start == null ? new StringBuilder(piece) : start.append(piece);
            }
            return start == null ? null : start.toString();
        }
    }

    public boolean ready() throws IOException {
        synchronized (lock) {
            if (skipFeed && (position < limit || source().ready() && fill())) {
                skipFeed = false;
                if (buffer[position] == '\n') position++;
            }
            return position < limit || source().ready();
        }
    }

    public boolean markSupported() { return true; }

    public void mark(int readLimit) throws IOException {
        if (readLimit < 0) throw new IllegalArgumentException("Read-ahead limit < 0");
        source();
        mark = position;
        markLimit = readLimit;
        skipFeedAtMark = skipFeed;
    }

    public void reset() throws IOException {
        source();
        if (mark < 0) throw new IOException(markLimit > 0 ? "Mark invalid" : "Stream not marked");
        position = mark;
        skipFeed = skipFeedAtMark;
    }

    public void close() throws IOException {
        Reader source = in;
        in = null;
        position = limit;
        if (source != null) source.close();
    }
}
