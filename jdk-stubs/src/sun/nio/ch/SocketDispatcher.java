package sun.nio.ch;

import java.io.FileDescriptor;
import java.io.IOException;

/** Moves bytes between a socket and memory outside the heap. */
final class SocketDispatcher {
    private SocketDispatcher() {}

    static native int read0(FileDescriptor fd, long address, int length) throws IOException;
    static native int write0(FileDescriptor fd, long address, int length) throws IOException;
}
