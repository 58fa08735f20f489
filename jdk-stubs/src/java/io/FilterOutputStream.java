package java.io;

/** Passes everything on to another stream, for subclasses to change. */
public class FilterOutputStream extends OutputStream {
    protected OutputStream out;
    private boolean closed;

    public FilterOutputStream(OutputStream out) { this.out = out; }

    public void write(int value) throws IOException { out.write(value); }
    public void flush() throws IOException { out.flush(); }

    public void close() throws IOException {
        if (closed) return;
        closed = true;
        try {
            flush();
        } finally {
            out.close();
        }
    }
}
