package java.io;

import cortado.internal.Natives;

/** Writes a file. */
public class FileOutputStream extends OutputStream {
    private final FileDescriptor fd;

    public FileOutputStream(FileDescriptor descriptor) { fd = descriptor; }
    public FileOutputStream(String name) throws FileNotFoundException { this(new File(name), false); }
    public FileOutputStream(String name, boolean append) throws FileNotFoundException { this(new File(name), append); }
    public FileOutputStream(File file) throws FileNotFoundException { this(file, false); }

    public FileOutputStream(File file, boolean append) throws FileNotFoundException {
        fd = new FileDescriptor();
        fd.append = append;
        open0(file.pathToOpen(), append);
        Natives.closeWhenUnreachable(fd);
    }

    public final FileDescriptor getFD() throws IOException { return fd; }
    public void write(int value) throws IOException { write(value, fd.append); }
    public void write(byte[] bytes) throws IOException { writeBytes(bytes, 0, bytes.length, fd.append); }

    public void write(byte[] bytes, int offset, int length) throws IOException {
        writeBytes(bytes, offset, length, fd.append);
    }

    public void close() throws IOException { fd.close(); }

    private native void open0(String path, boolean append) throws FileNotFoundException;
    private native void write(int value, boolean append) throws IOException;
    private native void writeBytes(byte[] bytes, int offset, int length, boolean append) throws IOException;
}
