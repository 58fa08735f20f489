package java.io;

/** Passes everything on to another reader, for subclasses to change. */
public abstract class FilterReader extends Reader {
    protected Reader in;

    protected FilterReader(Reader in) {
        super(in);
        this.in = in;
    }

    public int read() throws IOException { return in.read(); }
    public int read(char[] chars, int offset, int length) throws IOException { return in.read(chars, offset, length); }
    public long skip(long count) throws IOException { return in.skip(count); }
    public boolean ready() throws IOException { return in.ready(); }
    public boolean markSupported() { return in.markSupported(); }
    public void mark(int readLimit) throws IOException { in.mark(readLimit); }
    public void reset() throws IOException { in.reset(); }
    public void close() throws IOException { in.close(); }
}
