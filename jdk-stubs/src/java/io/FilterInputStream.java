package java.io;

/** Passes everything on to another stream, for subclasses to change. */
public class FilterInputStream extends InputStream {
    protected volatile InputStream in;

    protected FilterInputStream(InputStream in) { this.in = in; }

    public int read() throws IOException { return in.read(); }
    public int read(byte[] bytes, int offset, int length) throws IOException { return in.read(bytes, offset, length); }
    public long skip(long count) throws IOException { return in.skip(count); }
    public int available() throws IOException { return in.available(); }
    public void close() throws IOException { in.close(); }
    public boolean markSupported() { return in.markSupported(); }
    public void mark(int readLimit) { in.mark(readLimit); }
    public void reset() throws IOException { in.reset(); }
}
