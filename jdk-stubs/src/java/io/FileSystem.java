package java.io;

/** The system calls behind File. */
final class FileSystem {
    // The bits of getBooleanAttributes0.
    static final int EXISTS = 1, REGULAR = 2, DIRECTORY = 4, HIDDEN = 8;
    // The kinds of access.
    static final int EXECUTE = 1, WRITE = 2, READ = 4;
    // The kinds of space.
    static final int TOTAL = 0, FREE = 1, USABLE = 2;

    native String canonicalize0(String path) throws IOException;
    native int getBooleanAttributes0(File file);
    native boolean checkAccess0(File file, int access);
    native long getLastModifiedTime0(File file);
    native long getLength0(File file);
    native boolean setPermission0(File file, int access, boolean enable, boolean ownerOnly);
    native boolean createFileExclusively0(String path) throws IOException;
    native boolean delete0(File file);
    native String[] list0(File file);
    native boolean createDirectory0(File file);
    native boolean rename0(File from, File to);
    native boolean setLastModifiedTime0(File file, long time);
    native long getSpace0(File file, int kind);
}
