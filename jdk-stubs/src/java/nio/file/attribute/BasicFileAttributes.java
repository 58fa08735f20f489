package java.nio.file.attribute;

/** What every file system knows about a file. */
public interface BasicFileAttributes {
    long size();
    boolean isRegularFile();
    boolean isDirectory();
    boolean isSymbolicLink();
    boolean isOther();
    FileTime lastModifiedTime();
}
