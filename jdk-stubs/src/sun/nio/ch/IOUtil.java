package sun.nio.ch;

import java.io.FileDescriptor;
import java.io.IOException;

/** The system calls on any descriptor. */
final class IOUtil {
    private IOUtil() {}

    static native void configureBlocking(FileDescriptor fd, boolean blocking) throws IOException;
    static native void setfdVal(FileDescriptor fd, int value);
}
