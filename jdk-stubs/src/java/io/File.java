package java.io;

import cortado.internal.AtExit;
import cortado.internal.FileNames;
import cortado.internal.Natives;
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

/** The name of a file or folder, which need not exist. */
public class File implements Serializable, Comparable<File> {
    private static final long serialVersionUID = 301077366599181567L;

    public static final String separator = FileNames.SEPARATOR;
    public static final char separatorChar = separator.charAt(0);
    public static final String pathSeparator = FileNames.IS_WINDOWS ? ";" : ":";
    public static final char pathSeparatorChar = pathSeparator.charAt(0);

    private static final FileSystem SYSTEM = new FileSystem();
    private static Deque<File> deletedAtExit;

    private final String path;

    public File(String path) { this.path = FileNames.tidy(path); }
    public File(File parent, String child) { this(parent == null ? null : parent.path, child); }

    public File(String parent, String child) {
        this(parent == null ? child : FileNames.join(FileNames.tidy(parent), Objects.requireNonNull(child)));
    }

    public File(URI uri) {
        if (!uri.isAbsolute()) throw new IllegalArgumentException("URI is not absolute");
        if (uri.isOpaque()) throw new IllegalArgumentException("URI is not hierarchical");
        if (!uri.getScheme().equalsIgnoreCase("file")) throw new IllegalArgumentException("URI scheme is not \"file\"");
        if (uri.getAuthority() != null) throw new IllegalArgumentException("URI has an authority component");
        path = FileNames.tidy(uri.getPath());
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
    public String getName() { return path.substring(Math.max(path.lastIndexOf(separatorChar) + 1, rootLength())); }
    public boolean isAbsolute() { return FileNames.isAbsolute(path); }
    public boolean isHidden() { return FileNames.IS_WINDOWS ? is(FileSystem.HIDDEN) : getName().startsWith("."); }
    public File getParentFile() { return getParent() == null ? null : new File(getParent()); }
    public String getAbsolutePath() { return FileNames.absolute(path); }
    public File getAbsoluteFile() { return new File(getAbsolutePath()); }
    public String getCanonicalPath() throws IOException { return SYSTEM.canonicalize0(getAbsolutePath()); }
    public File getCanonicalFile() throws IOException { return new File(getCanonicalPath()); }
    public Path toPath() { return Path.of(path); }
    public URL toURL() throws MalformedURLException { return new URL("file", "", slashed()); }
    public int compareTo(File other) { return FileNames.compare(path, other.path); }
    public boolean equals(Object other) { return other instanceof File that && compareTo(that) == 0; }
    public int hashCode() { return (FileNames.IS_WINDOWS ? path.toLowerCase() : path).hashCode() ^ 1234321; }

    public URI toURI() {
        String scheme = FileNames.isShared(path) ? "file://" : "file:";
        return URI.create(scheme + PercentCoding.encodePath(slashed(), false));
    }

    public String getParent() {
        int end = Math.max(path.lastIndexOf(separatorChar), rootLength());
        return end == 0 || end == path.length() ? null : path.substring(0, end);
    }

    private int rootLength() { return FileNames.rootLength(path); }
    private String slashed() { return FileNames.slashed(getAbsolutePath(), isDirectory()); }

    // Looking

    private boolean is(int attribute) { return (SYSTEM.getBooleanAttributes0(subject()) & attribute) != 0; }

    public boolean exists() { return is(FileSystem.EXISTS); }
    public boolean isFile() { return is(FileSystem.REGULAR); }
    public boolean isDirectory() { return is(FileSystem.DIRECTORY); }
    public boolean canRead() { return SYSTEM.checkAccess0(subject(), FileSystem.READ); }
    public boolean canWrite() { return SYSTEM.checkAccess0(subject(), FileSystem.WRITE); }
    public boolean canExecute() { return SYSTEM.checkAccess0(subject(), FileSystem.EXECUTE); }
    public long lastModified() { return SYSTEM.getLastModifiedTime0(subject()); }
    public long length() { return SYSTEM.getLength0(subject()); }
    public long getTotalSpace() { return SYSTEM.getSpace0(subject(), FileSystem.TOTAL); }
    public long getFreeSpace() { return SYSTEM.getSpace0(subject(), FileSystem.FREE); }
    public long getUsableSpace() { return SYSTEM.getSpace0(subject(), FileSystem.USABLE); }

    public static File[] listRoots() {
        String[] names = Natives.roots();
        File[] roots = new File[names.length];
        Arrays.setAll(roots, i -> new File(names[i]));
        return roots;
    }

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
    public boolean setReadable(boolean on, boolean ownerOnly) { return permit(FileSystem.READ, on, ownerOnly); }
    public boolean setWritable(boolean on, boolean ownerOnly) { return permit(FileSystem.WRITE, on, ownerOnly); }

    public boolean setExecutable(boolean on, boolean ownerOnly) {
        return permit(FileSystem.EXECUTE, on, ownerOnly);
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
        String name = new File(prefix).getName() + Long.toUnsignedString(Natives.unguessableNumber())
                + (suffix == null ? ".tmp" : suffix);
        File file = new File(folder, name);
        if (!name.equals(file.getName())) throw new IOException("Unable to create temporary file, " + file);
        Natives.createPrivate(file.path, false);
        return file;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        out.defaultWriteObject();
        out.writeChar(separatorChar);
    }
}
