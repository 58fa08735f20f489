package sun.nio.fs;

import static cortado.internal.FileNames.IS_WINDOWS;
import static cortado.internal.FileNames.SEPARATOR;

import cortado.internal.FileNames;
import cortado.internal.PercentCoding;
import java.io.IOException;
import java.net.URI;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** A path as text, without repeated or trailing separators. It serves Windows too. */
public final class UnixPath implements Path {
    private final String path;
    /** Empty if there is none. */
    private final String root;

    private UnixPath(String root, String rest) {
        this.root = root;
        path = root + rest;
    }

    public static Path parse(String text) {
        String path = FileNames.tidy(text);
        int root = FileNames.rootLength(path);
        if (IS_WINDOWS) checkForWindows(text);
        else if (text.indexOf(0) >= 0) throw new InvalidPathException(text, "Nul character not allowed");
        if (FileNames.isShared(path)) {
            // A path's root takes in the names of the server and the share.
            int server = path.indexOf(SEPARATOR, root);
            String missing = path.length() == root ? "hostname" : "sharename";
            if (server < 0) throw new InvalidPathException(text, "UNC path is missing " + missing);
            if (path.indexOf(SEPARATOR, server + 1) < 0) path += SEPARATOR;
            root = path.indexOf(SEPARATOR, server + 1) + 1;
        }
        return new UnixPath(path.substring(0, root), path.substring(root));
    }

    private static void checkForWindows(String text) {
        for (int i = FileNames.hasDrive(text) ? 2 : 0; i < text.length(); i++) {
            char c = text.charAt(i);
            boolean endsName = i + 1 == text.length() || "/\\".indexOf(text.charAt(i + 1)) >= 0;
            if (c < ' ' || "<>:\"|?*".indexOf(c) >= 0 || c == ' ' && endsName) {
                String fault = c == ' ' ? "Trailing" : "Illegal";
                throw new InvalidPathException(text, fault + " char <" + c + "> at index " + i);
            }
        }
    }

    /** The empty path has one name, which is empty. */
    private List<String> names() {
        String rest = path.substring(root.length()).replace(SEPARATOR, "/");
        return Arrays.asList(rest.isEmpty() && !root.isEmpty() ? new String[0] : rest.split("/"));
    }

    private static List<String> namesOf(Path path) {
        return path.toString().isEmpty() ? List.of() : ((UnixPath) path).names();
    }

    private static UnixPath join(String root, List<String> names) {
        return new UnixPath(root, String.join(SEPARATOR, names));
    }

    public boolean isAbsolute() { return FileNames.isAbsolute(path); }
    public Path getRoot() { return root.isEmpty() ? null : new UnixPath(root, ""); }
    public Path getFileName() { return getNameCount() == 0 ? null : getName(getNameCount() - 1); }
    public int getNameCount() { return names().size(); }
    public Path getName(int index) { return subpath(index, index + 1); }

    public Path getParent() {
        int count = getNameCount();
        return count == 0 || count == 1 && root.isEmpty() ? null : join(root, names().subList(0, count - 1));
    }

    public Path subpath(int begin, int end) {
        if (begin < 0 || begin >= end || end > getNameCount()) throw new IllegalArgumentException();
        return join("", names().subList(begin, end));
    }

    public boolean startsWith(Path other) {
        int count = other.getNameCount();
        return count <= getNameCount() && join(root, names().subList(0, count)).equals(other);
    }

    public boolean endsWith(Path other) {
        int start = getNameCount() - other.getNameCount();
        return other.getRoot() != null ? equals(other) : start >= 0 && subpath(start, getNameCount()).equals(other);
    }

    public Path normalize() {
        List<String> kept = new ArrayList<>();
        for (String name : names()) {
            boolean up = name.equals("..");
            if (up && !kept.isEmpty() && !kept.getLast().equals("..")) kept.removeLast();
            else if (up ? !root.endsWith(SEPARATOR) : !name.equals(".")) kept.add(name);
        }
        return join(root, kept);
    }

    public Path resolve(Path other) {
        String rest = other.toString();
        if (other.isAbsolute() || path.isEmpty()) return other;
        if (other.getRoot() == null) return rest.isEmpty() ? this : parse(FileNames.join(path, rest));
        // On Windows it has a drive and no first separator, or the other way round.
        if (!FileNames.hasDrive(rest)) return root.isEmpty() ? other : parse(FileNames.join(root, rest));
        return isAbsolute() && root.regionMatches(true, 0, rest, 0, 2) ? resolve(rest.substring(2)) : other;
    }

    public Path relativize(Path other) {
        String otherRoot = ((UnixPath) other).root;
        if (isAbsolute() != other.isAbsolute() || FileNames.rootLength(root) != FileNames.rootLength(otherRoot)) {
            throw new IllegalArgumentException("'other' is different type of Path");
        }
        if (!isSame(root, otherRoot)) throw new IllegalArgumentException("'other' has different root");
        List<String> from = namesOf(normalize());
        List<String> to = namesOf(other.normalize());
        int common = 0;
        while (common < from.size() && common < to.size() && isSame(from.get(common), to.get(common))) common++;
        if (from.subList(common, from.size()).contains("..")) {
            throw new IllegalArgumentException("Unable to compute relative path from " + this + " to " + other);
        }
        List<String> steps = new ArrayList<>(Collections.nCopies(from.size() - common, ".."));
        steps.addAll(to.subList(common, to.size()));
        return join("", steps);
    }

    public Path toAbsolutePath() { return parse(FileNames.absolute(path)); }

    public URI toUri() {
        String slashed = FileNames.slashed(toAbsolutePath().toString(), toFile().isDirectory());
        String scheme = FileNames.isShared(path) ? "file:" : "file://";
        return URI.create(scheme + PercentCoding.encodePath(slashed, !IS_WINDOWS));
    }

    public Path toRealPath(LinkOption... options) throws IOException {
        if (!toFile().exists()) throw new NoSuchFileException(path);
        return options.length > 0 ? toAbsolutePath().normalize() : parse(toFile().getCanonicalPath());
    }

    private static boolean isSame(String one, String other) { return FileNames.compare(one, other) == 0; }

    public int compareTo(Path other) { return FileNames.compare(path, other.toString()); }
    public boolean equals(Object other) { return other instanceof UnixPath that && isSame(path, that.path); }
    public int hashCode() { return (IS_WINDOWS ? path.toUpperCase() : path).hashCode(); }
    public String toString() { return path; }
}
