package java.io;

import cortado.internal.AtExit;
import cortado.internal.PercentCoding;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Random;

/** The name of a file or folder, which need not exist. */
public class File implements Serializable, Comparable<File> {
    private static final long serialVersionUID = 301077366599181567L;

    public static final char separatorChar = '/';
    public static final String separator = "/";
    public static final char pathSeparatorChar = ':';
    public static final String pathSeparator = ":";

    private static final UnixFileSystem SYSTEM = new UnixFileSystem();
    private static Deque<File> deletedAtExit;

    private final String path;

    public File(String path) { this.path = tidy(path); }
    public File(File parent, String child) { this(parent == null ? null : parent.path, child); }

    public File(String parent, String child) {
        this(parent == null ? child : parent + "/" + Objects.requireNonNull(child));
    }

    public File(URI uri) {
        if (!uri.isAbsolute()) throw new IllegalArgumentException("URI is not absolute");
        if (uri.isOpaque()) throw new IllegalArgumentException("URI is not hierarchical");
        if (!uri.getScheme().equalsIgnoreCase("file")) throw new IllegalArgumentException("URI scheme is not \"file\"");
        if (uri.getAuthority() != null) throw new IllegalArgumentException("URI has an authority component");
        path = tidy(uri.getPath());
    }

    /** Drops repeated and trailing slashes. */
    private static String tidy(String path) {
        while (path.contains("//")) path = path.replace("//", "/");
        return path.length() > 1 && path.endsWith("/") ? path.substring(0, path.length() - 1) : path;
    }

    final String pathToOpen() throws FileNotFoundException {
        if (path.indexOf(0) >= 0) throw new FileNotFoundException("Invalid file path");
        return path;
    }

    /** What the system is asked about: the empty name stands for the working folder. */
    private File subject() { return path.isEmpty() ? new File(".") : this; }

    // The name

    public String getPath() { return path; }
    public String toString() { return getPath(); }
    public String getName() { return path.substring(path.lastIndexOf('/') + 1); }
    public boolean isAbsolute() { return path.startsWith("/"); }
    public boolean isHidden() { return getName().startsWith("."); }
    public File getParentFile() { return getParent() == null ? null : new File(getParent()); }
    public String getAbsolutePath() { return isAbsolute() ? path : tidy(System.getProperty("user.dir") + "/" + path); }
    public File getAbsoluteFile() { return new File(getAbsolutePath()); }
    public String getCanonicalPath() throws IOException { return SYSTEM.canonicalize0(getAbsolutePath()); }
    public File getCanonicalFile() throws IOException { return new File(getCanonicalPath()); }
    public Path toPath() { return Path.of(path); }
    public URL toURL() throws MalformedURLException { return new URL("file", "", slashed()); }
    public URI toURI() { return URI.create("file:" + PercentCoding.encodePath(slashed(), false)); }
    public int compareTo(File other) { return path.compareTo(other.path); }
    public boolean equals(Object other) { return other instanceof File that && path.equals(that.path); }
    public int hashCode() { return path.hashCode() ^ 1234321; }

    public String getParent() {
        int slash = path.lastIndexOf('/');
        return slash < 0 || path.length() == 1 ? null : path.substring(0, Math.max(slash, 1));
    }

    private String slashed() {
        String absolute = getAbsolutePath();
        return isDirectory() && !absolute.endsWith("/") ? absolute + "/" : absolute;
    }

    // Looking

    private boolean is(int attribute) { return (SYSTEM.getBooleanAttributes0(subject()) & attribute) != 0; }

    public boolean exists() { return is(UnixFileSystem.EXISTS); }
    public boolean isFile() { return is(UnixFileSystem.REGULAR); }
    public boolean isDirectory() { return is(UnixFileSystem.DIRECTORY); }
    public boolean canRead() { return SYSTEM.checkAccess0(subject(), UnixFileSystem.READ); }
    public boolean canWrite() { return SYSTEM.checkAccess0(subject(), UnixFileSystem.WRITE); }
    public boolean canExecute() { return SYSTEM.checkAccess0(subject(), UnixFileSystem.EXECUTE); }
    public long lastModified() { return SYSTEM.getLastModifiedTime0(subject()); }
    public long length() { return SYSTEM.getLength0(subject()); }
    public long getTotalSpace() { return SYSTEM.getSpace0(subject(), UnixFileSystem.TOTAL); }
    public long getFreeSpace() { return SYSTEM.getSpace0(subject(), UnixFileSystem.FREE); }
    public long getUsableSpace() { return SYSTEM.getSpace0(subject(), UnixFileSystem.USABLE); }

    public static File[] listRoots() { return new File[] {new File("/")}; }
    public String[] list() { return SYSTEM.list0(subject()); }
    public File[] listFiles() { return listFiles((FileFilter) null); }

    public File[] listFiles(FilenameFilter filter) {
        return listFiles((FileFilter) file -> filter == null || filter.accept(this, file.getName()));
    }

    public String[] list(FilenameFilter filter) {
        File[] files = listFiles(filter);
        String[] names = files == null ? null : new String[files.length];
        if (names != null) Arrays.setAll(names, i -> files[i].getName());
        return names;
    }

    public File[] listFiles(FileFilter filter) {
        String[] names = list();
        if (names == null) return null;
        List<File> files = new ArrayList<>();
        for (String name : names) {
            File file = new File(path.isEmpty() ? null : path, name);
            if (filter == null || filter.accept(file)) files.add(file);
        }
        return files.toArray(new File[0]);
    }

    // Changing

    public boolean createNewFile() throws IOException { return SYSTEM.createFileExclusively0(pathToOpen()); }
    public boolean delete() { return SYSTEM.delete0(this); }
    public boolean mkdir() { return SYSTEM.createDirectory0(this); }
    public boolean renameTo(File target) { return SYSTEM.rename0(this, Objects.requireNonNull(target)); }
    public boolean setReadOnly() { return setWritable(false, false); }
    public boolean setReadable(boolean on) { return setReadable(on, true); }
    public boolean setWritable(boolean on) { return setWritable(on, true); }
    public boolean setExecutable(boolean on) { return setExecutable(on, true); }
    public boolean setReadable(boolean on, boolean ownerOnly) { return permit(UnixFileSystem.READ, on, ownerOnly); }
    public boolean setWritable(boolean on, boolean ownerOnly) { return permit(UnixFileSystem.WRITE, on, ownerOnly); }

    public boolean setExecutable(boolean on, boolean ownerOnly) {
        return permit(UnixFileSystem.EXECUTE, on, ownerOnly);
    }

    private boolean permit(int access, boolean on, boolean ownerOnly) {
        return SYSTEM.setPermission0(subject(), access, on, ownerOnly);
    }

    public boolean setLastModified(long time) {
        if (time < 0) throw new IllegalArgumentException("Negative time");
        return SYSTEM.setLastModifiedTime0(subject(), time);
    }

    public boolean mkdirs() {
        if (exists()) return false;
        if (getParent() != null) getParentFile().mkdirs();
        return mkdir();
    }

    public void deleteOnExit() {
        synchronized (SYSTEM) {
            if (deletedAtExit == null) {
                deletedAtExit = new ArrayDeque<>();
                AtExit.action = () -> deletedAtExit.forEach(File::delete);
            }
            deletedAtExit.push(this);
        }
    }

    public static File createTempFile(String prefix, String suffix) throws IOException {
        return createTempFile(prefix, suffix, null);
    }

    public static File createTempFile(String prefix, String suffix, File folder) throws IOException {
        if (prefix.length() < 3) {
            throw new IllegalArgumentException("Prefix string \"" + prefix + "\" too short: length must be at least 3");
        }
        if (folder == null) folder = new File(System.getProperty("java.io.tmpdir"));
        while (true) {
            String number = Long.toUnsignedString(new Random().nextLong());
            File file = new File(folder, prefix + number + (suffix == null ? ".tmp" : suffix));
            if (file.createNewFile()) return file;
        }
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        out.defaultWriteObject();
        out.writeChar(separatorChar);
    }
}
