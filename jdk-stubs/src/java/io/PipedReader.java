package java.io;

import java.util.Objects;

/** Reads what another thread writes to a PipedWriter. Characters cross the pipe as pairs of bytes. */
public class PipedReader extends Reader {
    final PipedInputStream pipe;

    public PipedReader() { this(PipedInputStream.PIPE_SIZE); }
    public PipedReader(int size) { pipe = new PipedInputStream(2 * size); }

    public PipedReader(PipedWriter source) throws IOException {
        this();
        connect(source);
    }

    public void connect(PipedWriter source) throws IOException { source.connect(this); }
    public boolean ready() throws IOException { return pipe.available() > 0; }
    public void close() throws IOException { pipe.close(); }

    public synchronized int read(char[] chars, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, chars.length);
        int count = 0;
        for (int high; count < length && (count == 0 || ready()) && (high = pipe.read()) >= 0; ) {
            chars[offset + count++] = (char) (high << 8 | pipe.read());
        }
        return count == 0 && length > 0 ? -1 : count;
    }
}
