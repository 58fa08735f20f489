package java.nio.file;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import sun.nio.fs.UnixPath;

/** The name of a file, as a root and a sequence of names. */
public interface Path extends Comparable<Path>, Iterable<Path> {
    static Path of(URI uri) { return new File(uri).toPath(); }

    static Path of(String first, String... more) {
        String path = Objects.requireNonNull(first);
        for (String name : more) path = path.isEmpty() || name.isEmpty() ? path + name : path + File.separator + name;
        return UnixPath.parse(path);
    }

    boolean isAbsolute();
    Path getRoot();
    Path getFileName();
    Path getParent();
    int getNameCount();
    Path getName(int index);
    Path subpath(int begin, int end);
    boolean startsWith(Path other);
    boolean endsWith(Path other);
    Path normalize();
    Path resolve(Path other);
    Path relativize(Path other);
    URI toUri();
    Path toAbsolutePath();
    Path toRealPath(LinkOption... options) throws IOException;
    int compareTo(Path other);

    default boolean startsWith(String other) { return startsWith(of(other)); }
    default boolean endsWith(String other) { return endsWith(of(other)); }
    default Path resolve(String other) { return resolve(of(other)); }
    default Path resolveSibling(Path other) { return getParent() == null ? other : getParent().resolve(other); }
    default Path resolveSibling(String other) { return resolveSibling(of(other)); }
    default File toFile() { return new File(toString()); }
    default FileSystem getFileSystem() { return FileSystems.getDefault(); }

    default Iterator<Path> iterator() {
        Path[] names = new Path[getNameCount()];
        Arrays.setAll(names, this::getName);
        return List.of(names).iterator();
    }
}
