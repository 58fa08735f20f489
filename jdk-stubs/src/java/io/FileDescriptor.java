package java.io;

/** The system's number for an open file or socket. */
public final class FileDescriptor {
    public static final FileDescriptor in = new FileDescriptor(0);
    public static final FileDescriptor out = new FileDescriptor(1);
    public static final FileDescriptor err = new FileDescriptor(2);

    private int fd;
    boolean append;

    public FileDescriptor() { this(-1); }
    private FileDescriptor(int fd) { this.fd = fd; }

    public boolean valid() { return fd != -1; }
    public void sync() throws SyncFailedException { sync0(); }

    synchronized void close() throws IOException {
        if (valid()) close0();
    }

    private native void sync0() throws SyncFailedException;
    private native void close0() throws IOException;
}
