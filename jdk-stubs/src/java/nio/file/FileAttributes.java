package java.nio.file;

import java.io.File;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;

/** The attributes that a file had at one moment. */
final class FileAttributes implements BasicFileAttributes {
    private final long size;
    private final boolean isFile;
    private final boolean isDirectory;
    private final boolean isLink;
    private final long modified;

    FileAttributes(File file, boolean isLink) {
        this.isLink = isLink;
        size = file.length();
        isFile = !isLink && file.isFile();
        isDirectory = !isLink && file.isDirectory();
        modified = file.lastModified();
    }

    public long size() { return size; }
    public boolean isRegularFile() { return isFile; }
    public boolean isDirectory() { return isDirectory; }
    public boolean isSymbolicLink() { return isLink; }
    public boolean isOther() { return !isFile && !isDirectory && !isLink; }
    public FileTime lastModifiedTime() { return FileTime.fromMillis(modified); }
}
