package java.nio.file;

import java.io.File;
import java.util.List;

/** Gives the default file system. */
public final class FileSystems {
    private static final FileSystem DEFAULT = new FileSystem() {
        public Path getPath(String first, String... more) { return Path.of(first, more); }
        public void close() { throw new UnsupportedOperationException(); }
        public String getSeparator() { return File.separator; }
        public Iterable<Path> getRootDirectories() { return List.of(Path.of(File.separator)); }
    };

    private FileSystems() {}

    public static FileSystem getDefault() { return DEFAULT; }
}
