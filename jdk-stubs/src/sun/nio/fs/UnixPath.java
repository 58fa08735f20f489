package sun.nio.fs;

import cortado.internal.PercentCoding;
import java.io.IOException;
import java.net.URI;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** A path as text, without repeated or trailing slashes. */
public final class UnixPath implements Path {
    private final String path;

    public UnixPath(String path) { this.path = path; }

    /** The empty path has one name, which is empty. */
    private List<String> names() {
        return Arrays.asList(path.equals("/") ? new String[0] : path.substring(isAbsolute() ? 1 : 0).split("/"));
    }

    private static List<String> namesOf(Path path) {
        return path.toString().isEmpty() ? List.of() : ((UnixPath) path).names();
    }

    private static Path join(boolean absolute, List<String> names) {
        return new UnixPath((absolute ? "/" : "") + String.join("/", names));
    }

    public boolean isAbsolute() { return path.startsWith("/"); }
    public Path getRoot() { return isAbsolute() ? new UnixPath("/") : null; }
    public Path getFileName() { return path.equals("/") ? null : new UnixPath(toFile().getName()); }
    public Path getParent() { return toFile().getParent() == null ? null : new UnixPath(toFile().getParent()); }
    public int getNameCount() { return names().size(); }
    public Path getName(int index) { return subpath(index, index + 1); }

    public Path subpath(int begin, int end) {
        if (begin < 0 || begin >= end || end > getNameCount()) throw new IllegalArgumentException();
        return join(false, names().subList(begin, end));
    }

    public boolean startsWith(Path other) {
        String prefix = other.toString();
        return equals(other) || !prefix.isEmpty() && path.startsWith(prefix.equals("/") ? prefix : prefix + "/");
    }

    public boolean endsWith(Path other) {
        return equals(other) || !other.toString().isEmpty() && path.endsWith("/" + other);
    }

    public Path normalize() {
        List<String> kept = new ArrayList<>();
        for (String name : names()) {
            boolean up = name.equals("..");
            if (up && !kept.isEmpty() && !kept.getLast().equals("..")) kept.removeLast();
            else if (up ? !isAbsolute() : !name.equals(".")) kept.add(name);
        }
        return join(isAbsolute(), kept);
    }

    public Path resolve(Path other) { return other.isAbsolute() ? other : Path.of(path, other.toString()); }

    public Path relativize(Path other) {
        if (isAbsolute() != other.isAbsolute()) throw new IllegalArgumentException("'other' is different type of Path");
        List<String> from = namesOf(normalize());
        List<String> to = namesOf(other.normalize());
        int common = 0;
        while (common < from.size() && common < to.size() && from.get(common).equals(to.get(common))) common++;
        if (from.subList(common, from.size()).contains("..")) {
            throw new IllegalArgumentException("Unable to compute relative path from " + this + " to " + other);
        }
        List<String> steps = new ArrayList<>(Collections.nCopies(from.size() - common, ".."));
        steps.addAll(to.subList(common, to.size()));
        return join(false, steps);
    }

    public Path toAbsolutePath() { return new UnixPath(toFile().getAbsolutePath()); }

    public URI toUri() {
        String absolute = toAbsolutePath().toString();
        return URI.create("file://" + PercentCoding.encodePath(absolute, true)
                + (toFile().isDirectory() && !absolute.equals("/") ? "/" : ""));
    }

    public Path toRealPath(LinkOption... options) throws IOException {
        if (!toFile().exists()) throw new NoSuchFileException(path);
        return options.length > 0 ? toAbsolutePath().normalize() : new UnixPath(toFile().getCanonicalPath());
    }

    public int compareTo(Path other) { return path.compareTo(other.toString()); }
    public boolean equals(Object other) { return other instanceof UnixPath that && path.equals(that.path); }
    public int hashCode() { return path.hashCode(); }
    public String toString() { return path; }
}
