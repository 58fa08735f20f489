package sun.nio.ch;

import java.io.FileDescriptor;
import java.io.IOException;

/** Closes a socket in two steps: the first wakes those who wait on it, the second frees its number. */
final class UnixDispatcher {
    private UnixDispatcher() {}

    static native void preClose0(FileDescriptor fd) throws IOException;
    static native void close0(FileDescriptor fd) throws IOException;
}
