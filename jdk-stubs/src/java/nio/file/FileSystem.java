package java.nio.file;

/** The system's own files, the only file system here. */
public abstract class FileSystem {
    protected FileSystem() {}

    public abstract Path getPath(String first, String... more);
    public abstract String getSeparator();
    public abstract Iterable<Path> getRootDirectories();
}
