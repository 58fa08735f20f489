package java.io;

import cortado.internal.Natives;

/** Reads a file. */
public class FileInputStream extends InputStream {
    private final FileDescriptor fd;

    public FileInputStream(FileDescriptor descriptor) { fd = descriptor; }
    public FileInputStream(String name) throws FileNotFoundException { this(new File(name)); }

    public FileInputStream(File file) throws FileNotFoundException {
        fd = new FileDescriptor();
        open0(file.pathToOpen());
        Natives.closeWhenUnreachable(fd);
    }

    public final FileDescriptor getFD() throws IOException { return fd; }
    public int read() throws IOException { return read0(); }
    public int read(byte[] bytes) throws IOException { return readBytes(bytes, 0, bytes.length); }

    public int read(byte[] bytes, int offset, int length) throws IOException {
        return readBytes(bytes, offset, length);
    }

    public long skip(long count) throws IOException {
        return fd == FileDescriptor.in ? super.skip(count) : skip0(count);
    }

    public int available() throws IOException { return available0(); }
    public void close() throws IOException { fd.close(); }

    private native void open0(String path) throws FileNotFoundException;
    private native int read0() throws IOException;
    private native int readBytes(byte[] bytes, int offset, int length) throws IOException;
    private native long skip0(long count) throws IOException;
    private native int available0() throws IOException;
}
