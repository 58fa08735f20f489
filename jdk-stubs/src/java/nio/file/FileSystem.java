package java.nio.file;

import java.io.Closeable;
import java.io.IOException;

/** The system's own files, the only file system here. */
public abstract class FileSystem implements Closeable {
    protected FileSystem() {}

    public abstract Path getPath(String first, String... more);
    public abstract String getSeparator();
    public abstract void close() throws IOException;
    public abstract Iterable<Path> getRootDirectories();
}
