package java.io;

/** Writes to a PipedReader, which another thread reads. */
public class PipedWriter extends Writer {
    private final PipedOutputStream pipe = new PipedOutputStream();

    public PipedWriter() {}
    public PipedWriter(PipedReader sink) throws IOException { connect(sink); }

    public void connect(PipedReader sink) throws IOException { pipe.connect(sink.pipe); }
    public void flush() throws IOException { pipe.flush(); }
    public void close() throws IOException { pipe.close(); }

    public synchronized void write(char[] chars, int offset, int length) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new DataOutputStream(bytes).writeChars(new String(chars, offset, length));
        bytes.writeTo(pipe);
    }
}
