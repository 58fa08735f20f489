package java.io;

/** Writes to a PipedInputStream, which another thread reads. */
public class PipedOutputStream extends OutputStream {
    private volatile PipedInputStream sink;

    public PipedOutputStream() {}
    public PipedOutputStream(PipedInputStream sink) throws IOException { connect(sink); }

    public synchronized void connect(PipedInputStream sink) throws IOException {
        if (this.sink != null || sink.connected) throw new IOException("Already connected");
        this.sink = sink;
        sink.connected = true;
    }

    private PipedInputStream sink() throws IOException {
        if (sink == null) throw new IOException("Pipe not connected");
        return sink;
    }

    public void write(int value) throws IOException { sink().receive(value); }

    public void write(byte[] bytes, int offset, int length) throws IOException {
        synchronized (sink()) {
            super.write(bytes, offset, length);
        }
    }

    public void close() throws IOException {
        if (sink != null) sink.receiveEnd();
    }
}
