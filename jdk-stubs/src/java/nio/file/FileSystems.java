package java.nio.file;

import java.io.File;
import java.util.ArrayList;
import java.util.List;

/** Gives the default file system. */
public final class FileSystems {
    private static final FileSystem DEFAULT = new FileSystem() {
        public Path getPath(String first, String... more) { return Path.of(first, more); }
        public void close() { throw new UnsupportedOperationException(); }
        public String getSeparator() { return File.separator; }

        public Iterable<Path> getRootDirectories() {
            List<Path> roots = new ArrayList<>();
            for (File root : File.listRoots()) roots.add(root.toPath());
            return List.copyOf(roots);
        }
    };

    private FileSystems() {}

    public static FileSystem getDefault() { return DEFAULT; }
}
