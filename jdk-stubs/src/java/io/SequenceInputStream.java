package java.io;

import java.util.Collections;
import java.util.Enumeration;
import java.util.List;

/** Reads several streams, one after the other. */
public class SequenceInputStream extends InputStream {
    private final Enumeration<? extends InputStream> rest;
    private InputStream current;

    public SequenceInputStream(InputStream first, InputStream second) {
        this(Collections.enumeration(List.of(first, second)));
    }

    public SequenceInputStream(Enumeration<? extends InputStream> streams) {
        rest = streams;
        current = rest.hasMoreElements() ? rest.nextElement() : null;
    }

    private void advance() throws IOException {
        current.close();
        current = rest.hasMoreElements() ? rest.nextElement() : null;
    }

    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    public int read(byte[] bytes, int offset, int length) throws IOException {
        for (; current != null; advance()) {
            int count = current.read(bytes, offset, length);
            if (count >= 0) return count;
        }
        return -1;
    }

    public int available() throws IOException { return current == null ? 0 : current.available(); }

    public void close() throws IOException {
        while (current != null) advance();
    }
}
