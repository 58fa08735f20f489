package sun.nio.ch;

import java.io.FileDescriptor;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/** The system calls on sockets. */
final class Net {
    /** What a call returns instead of blocking. */
    static final int UNAVAILABLE = -2;
    static final int INTERRUPTED = -3;

    private Net() {}

    static native int socket0(boolean preferIPv6, boolean stream, boolean reuseAddress, boolean fastLoopback);
    static native void bind0(FileDescriptor fd, boolean preferIPv6, boolean exclusive, InetAddress address, int port)
            throws IOException;
    static native void listen(FileDescriptor fd, int backlog) throws IOException;
    static native int connect0(boolean preferIPv6, FileDescriptor fd, InetAddress address, int port) throws IOException;
    static native int accept(FileDescriptor listener, FileDescriptor accepted, InetSocketAddress[] peer)
            throws IOException;
    static native void shutdown(FileDescriptor fd, int direction) throws IOException;
    static native int localPort(FileDescriptor fd) throws IOException;
    static native InetAddress localInetAddress(FileDescriptor fd) throws IOException;
    static native int poll(FileDescriptor fd, int event, long millis) throws IOException;
    static native boolean pollConnect(FileDescriptor fd, long millis) throws IOException;
    static native int available(FileDescriptor fd) throws IOException;
    static native short pollinValue();
    static native short polloutValue();
}
