package java.io;

import java.util.Objects;

/** Reads what another thread writes to a PipedOutputStream. */
public class PipedInputStream extends InputStream {
    protected static final int PIPE_SIZE = 1024;

    /** How often a waiting end looks whether the other end's thread has died. */
    private static final int CHECK_MILLIS = 1000;

    private final byte[] ring;
    private int start;
    private int count;
    boolean connected;
    private boolean closedByWriter;
    private boolean closedByReader;
    private Thread reader;
    private Thread writer;

    public PipedInputStream() { this(PIPE_SIZE); }
    public PipedInputStream(PipedOutputStream source) throws IOException { this(source, PIPE_SIZE); }

    public PipedInputStream(int size) {
        if (size <= 0) throw new IllegalArgumentException("Pipe Size <= 0");
        ring = new byte[size];
    }

    public PipedInputStream(PipedOutputStream source, int size) throws IOException {
        this(size);
        connect(source);
    }

    public void connect(PipedOutputStream source) throws IOException { source.connect(this); }
    public synchronized int available() throws IOException { return count; }

    private void awaitOtherEnd(Thread other, String ifDead) throws IOException {
        if (other != null && !other.isAlive()) throw new IOException(ifDead);
        try {
            wait(CHECK_MILLIS);
        } catch (InterruptedException e) {
            throw new InterruptedIOException();
        }
    }

    protected synchronized void receive(int value) throws IOException {
        writer = Thread.currentThread();
        while (count == ring.length && !closedByReader) awaitOtherEnd(reader, "Read end dead");
        if (closedByReader || closedByWriter) throw new IOException("Pipe closed");
        ring[(start + count++) % ring.length] = (byte) value;
        notifyAll();
    }

    synchronized void receiveEnd() {
        closedByWriter = true;
        notifyAll();
    }

    public synchronized int read() throws IOException {
        if (!connected) throw new IOException("Pipe not connected");
        reader = Thread.currentThread();
        while (count == 0 && !closedByWriter && !closedByReader) awaitOtherEnd(writer, "Write end dead");
        if (closedByReader) throw new IOException("Pipe closed");
        if (count == 0) return -1;
        int value = ring[start] & 0xFF;
        start = (start + 1) % ring.length;
        count--;
        notifyAll();
        return value;
    }

    public synchronized int read(byte[] bytes, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        if (length == 0) return 0;
        int first = read();
        if (first < 0) return -1;
        bytes[offset] = (byte) first;
        return 1 + super.read(bytes, offset + 1, Math.min(length - 1, count));
    }

    public synchronized void close() throws IOException {
        closedByReader = true;
        notifyAll();
    }
}
