package java.nio.file;

import cortado.internal.Codec;
import cortado.internal.FileNames;
import cortado.internal.Natives;
import cortado.internal.Unsupported;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.RandomAccessFile;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** Operations on files. They rest on java.io.File, and work out why one failed by looking at the file afterwards. */
public final class Files {
    private Files() {}

    private static IOException failure(Path path) {
        File parent = path.toFile().getAbsoluteFile().getParentFile();
        if (parent != null && parent.isFile() && !FileNames.IS_WINDOWS) {
            return new FileSystemException(path.toString(), null, "Not a directory");
        }
        if (parent != null && !parent.isDirectory()) return new NoSuchFileException(path.toString());
        return new AccessDeniedException(path.toString());
    }

    private static File existing(Path path) throws IOException {
        if (!exists(path)) throw new NoSuchFileException(path.toString());
        return path.toFile();
    }

    private static void checkAbsent(Path path) throws IOException {
        if (exists(path, LinkOption.NOFOLLOW_LINKS)) throw new FileAlreadyExistsException(path.toString());
    }

    private static void checkNone(FileAttribute<?>[] attributes) {
        if (attributes.length > 0) throw Unsupported.feature("A file attribute");
    }

    private static boolean has(Object[] options, Object option) { return Arrays.asList(options).contains(option); }

    private static boolean stopsAtLink(Path path, Object[] options) {
        return options.length > 0 && has(options, LinkOption.NOFOLLOW_LINKS) && isSymbolicLink(path);
    }

    /** For an operation that cannot act on a link itself. */
    private static Path followed(Path path, Object[] options) {
        if (stopsAtLink(path, options)) throw Unsupported.feature("NOFOLLOW_LINKS on the link " + path);
        return path;
    }

    // Looking

    public static boolean exists(Path path, LinkOption... options) {
        return path.toFile().exists() || stopsAtLink(path, options);
    }

    public static boolean notExists(Path path, LinkOption... options) { return !exists(path, options); }

    public static boolean isDirectory(Path path, LinkOption... options) {
        return path.toFile().isDirectory() && !stopsAtLink(path, options);
    }

    public static boolean isRegularFile(Path path, LinkOption... options) {
        return path.toFile().isFile() && !stopsAtLink(path, options);
    }

    public static boolean isReadable(Path path) { return path.toFile().canRead(); }
    public static boolean isWritable(Path path) { return path.toFile().canWrite(); }
    public static boolean isExecutable(Path path) { return path.toFile().canExecute(); }
    public static boolean isHidden(Path path) throws IOException { return path.toFile().isHidden(); }

    public static boolean isSameFile(Path a, Path b) throws IOException {
        return a.equals(b) || a.toRealPath().equals(b.toRealPath());
    }

    public static long size(Path path) throws IOException { return existing(path).length(); }

    public static FileTime getLastModifiedTime(Path path, LinkOption... options) throws IOException {
        return FileTime.fromMillis(existing(followed(path, options)).lastModified());
    }

    public static Path setLastModifiedTime(Path path, FileTime time) throws IOException {
        if (!existing(path).setLastModified(time.toMillis())) throw failure(path);
        return path;
    }

    public static <A extends BasicFileAttributes> A readAttributes(Path path, Class<A> type, LinkOption... options)
            throws IOException {
        return type.cast(new FileAttributes(existing(followed(path, options)), false));
    }

    public static boolean isSymbolicLink(Path path) { return Natives.isSymbolicLink(path.toString()); }

    public static Path walkFileTree(Path start, FileVisitor<? super Path> visitor) throws IOException {
        walk(start, visitor);
        return start;
    }

    /** Does not follow a link into a folder. */
    private static FileVisitResult walk(Path path, FileVisitor<? super Path> visitor) throws IOException {
        BasicFileAttributes attributes = new FileAttributes(path.toFile(), isSymbolicLink(path));
        if (!attributes.isDirectory()) {
            return exists(path, LinkOption.NOFOLLOW_LINKS)
                    ? visitor.visitFile(path, attributes)
                    : visitor.visitFileFailed(path, new NoSuchFileException(path.toString()));
        }
        String[] names = path.toFile().list();
        if (names == null) return visitor.visitFileFailed(path, failure(path));
        FileVisitResult result = visitor.preVisitDirectory(path, attributes);
        if (result != FileVisitResult.CONTINUE) return result;
        for (int i = 0; i < names.length && result != FileVisitResult.SKIP_SIBLINGS; i++) {
            result = walk(path.resolve(names[i]), visitor);
            if (result == FileVisitResult.TERMINATE) return result;
        }
        return visitor.postVisitDirectory(path, null);
    }

    public static long mismatch(Path a, Path b) throws IOException {
        return Arrays.mismatch(readAllBytes(a), readAllBytes(b));
    }

    public static DirectoryStream<Path> newDirectoryStream(Path folder) throws IOException {
        return newDirectoryStream(folder, entry -> true);
    }

    public static DirectoryStream<Path> newDirectoryStream(Path folder, String glob) throws IOException {
        int flags = Pattern.DOTALL | (FileNames.IS_WINDOWS ? Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE : 0);
        Pattern names = Pattern.compile(globToRegex(glob), flags);
        return newDirectoryStream(folder, entry -> names.matcher(entry.getFileName().toString()).matches());
    }

    public static DirectoryStream<Path> newDirectoryStream(Path folder, DirectoryStream.Filter<? super Path> filter)
            throws IOException {
        if (!existing(folder).isDirectory()) throw new NotDirectoryException(folder.toString());
        String[] names = folder.toFile().list();
        if (names == null) throw failure(folder);
        List<Path> entries = new ArrayList<>();
        for (String name : names) {
            if (filter.accept(folder.resolve(name))) entries.add(folder.resolve(name));
        }
        return new DirectoryStream<>() {
            public Iterator<Path> iterator() { return List.copyOf(entries).iterator(); }
            public void close() { entries.clear(); }
        };
    }

    private static String globToRegex(String glob) {
        StringBuilder regex = new StringBuilder();
        boolean inBraces = false;
        for (int i = 0; i < glob.length(); i++) {
            char c = glob.charAt(i);
            if (c == '[' && glob.indexOf(']', i) > i) {
                regex.append(glob.substring(i, (i = glob.indexOf(']', i)) + 1).replace("[!", "[^"));
            } else if (c == '{' || c == '}' && inBraces) {
                inBraces = c == '{';
                regex.append(inBraces ? '(' : ')');
            } else if (c == '*' || c == '?' || c == ',' && inBraces) {
                regex.append(c == '*' ? ".*" : c == '?' ? "." : "|");
            } else {
                if (c == '\\' && i + 1 < glob.length()) c = glob.charAt(++i);
                regex.append(c < 128 && !Character.isLetterOrDigit(c) ? "\\" : "").append(c);
            }
        }
        return regex.toString();
    }

    // Making and removing

    public static Path createFile(Path path, FileAttribute<?>... attributes) throws IOException {
        checkNone(attributes);
        try {
            if (path.toFile().createNewFile()) return path;
        } catch (IOException e) {
            throw failure(path);
        }
        throw new FileAlreadyExistsException(path.toString());
    }

    public static Path createDirectory(Path path, FileAttribute<?>... attributes) throws IOException {
        checkNone(attributes);
        checkAbsent(path);
        if (!path.toFile().mkdir()) throw failure(path);
        return path;
    }

    public static Path createDirectories(Path path, FileAttribute<?>... attributes) throws IOException {
        if (isDirectory(path)) return path;
        Path whole = exists(path) ? path : path.toAbsolutePath();
        if (whole.getParent() != null && !exists(whole.getParent())) createDirectories(whole.getParent(), attributes);
        if (!isDirectory(path)) createDirectory(whole, attributes);
        return path;
    }

    public static Path createTempFile(String prefix, String suffix, FileAttribute<?>... attributes) throws IOException {
        return createTempFile(Path.of(System.getProperty("java.io.tmpdir")), prefix, suffix, attributes);
    }

    public static Path createTempFile(Path folder, String prefix, String suffix, FileAttribute<?>... attributes)
            throws IOException {
        checkNone(attributes);
        return createPrivate(temporaryName(folder, prefix, suffix == null ? ".tmp" : suffix), false);
    }

    public static Path createTempDirectory(String prefix, FileAttribute<?>... attributes) throws IOException {
        return createTempDirectory(Path.of(System.getProperty("java.io.tmpdir")), prefix, attributes);
    }

    public static Path createTempDirectory(Path folder, String prefix, FileAttribute<?>... attributes)
            throws IOException {
        checkNone(attributes);
        return createPrivate(temporaryName(folder, prefix, ""), true);
    }

    private static Path temporaryName(Path folder, String prefix, String suffix) throws IOException {
        String name = (prefix == null ? "" : prefix) + Long.toUnsignedString(Natives.unguessableNumber()) + suffix;
        if (Path.of(name).getParent() != null) throw new IllegalArgumentException("Invalid prefix or suffix");
        return folder.resolve(name);
    }

    private static Path createPrivate(Path path, boolean isFolder) throws IOException {
        try {
            Natives.createPrivate(path.toString(), isFolder);
        } catch (IOException e) {
            throw failure(path);
        }
        return path;
    }

    public static void delete(Path path) throws IOException {
        if (!deleteIfExists(path)) throw new NoSuchFileException(path.toString());
    }

    public static boolean deleteIfExists(Path path) throws IOException {
        if (path.toFile().delete()) return true;
        if (!exists(path)) return false;
        String[] entries = path.toFile().list();
        throw entries != null && entries.length > 0 ? new DirectoryNotEmptyException(path.toString()) : failure(path);
    }

    // Copying

    private static void makeRoom(Path target, CopyOption[] options) throws IOException {
        if (has(options, StandardCopyOption.REPLACE_EXISTING)) deleteIfExists(target);
        checkAbsent(target);
    }

    public static Path copy(Path source, Path target, CopyOption... options) throws IOException {
        File from = existing(followed(source, options));
        if (exists(target) && !isSymbolicLink(target) && isSameFile(source, target)) return target;
        if (!from.canRead()) throw new AccessDeniedException(source.toString());
        makeRoom(target, options);
        try {
            Natives.copyFile(source.toString(), target.toString(), has(options, StandardCopyOption.COPY_ATTRIBUTES));
        } catch (IOException e) {
            throw exists(target) ? e : failure(target);
        }
        if (has(options, StandardCopyOption.COPY_ATTRIBUTES)) target.toFile().setLastModified(from.lastModified());
        return target;
    }

    public static long copy(InputStream in, Path target, CopyOption... options) throws IOException {
        Objects.requireNonNull(in);
        makeRoom(target, options);
        try (OutputStream out = newOutputStream(target)) {
            return in.transferTo(out);
        }
    }

    public static long copy(Path source, OutputStream out) throws IOException {
        try (InputStream in = newInputStream(source)) {
            return in.transferTo(out);
        }
    }

    /** The place of a file or link in its folder. */
    private static File entryOf(Path path) throws IOException {
        File file = path.toAbsolutePath().toFile();
        if (!isSymbolicLink(path)) return file.getCanonicalFile();
        return new File(file.getParentFile().getCanonicalFile(), file.getName());
    }

    public static Path move(Path source, Path target, CopyOption... options) throws IOException {
        boolean isLink = isSymbolicLink(source);
        File from = isLink ? source.toFile() : existing(source);
        boolean atomic = has(options, StandardCopyOption.ATOMIC_MOVE);
        if (entryOf(source).equals(entryOf(target))) return target;
        if (!atomic) makeRoom(target, options);
        if (Natives.renameFile(source.toString(), target.toString())) return target;
        if (!exists(target.toAbsolutePath().getParent())) {
            throw new NoSuchFileException(source.toString(), target.toString(), null);
        }
        if (target.toAbsolutePath().normalize().startsWith(source.toAbsolutePath().normalize())) {
            throw new FileSystemException(source.toString(), target.toString(), "Invalid argument");
        }
        if (atomic || from.isDirectory()) throw failure(target);
        // The target may be on another device.
        copy(source, target, StandardCopyOption.COPY_ATTRIBUTES, LinkOption.NOFOLLOW_LINKS);
        delete(source);
        return target;
    }

    // Reading

    public static InputStream newInputStream(Path path, OpenOption... options) throws IOException {
        if (existing(followed(path, options)).isDirectory() && !FileNames.IS_WINDOWS) {
            throw new IOException("Is a directory");
        }
        try {
            return new FileInputStream(path.toFile());
        } catch (FileNotFoundException e) {
            throw failure(path);
        }
    }

    public static byte[] readAllBytes(Path path) throws IOException {
        try (InputStream in = newInputStream(path)) {
            return in.readAllBytes();
        }
    }

    public static BufferedReader newBufferedReader(Path path) throws IOException {
        return newBufferedReader(path, Codec.UTF_8);
    }

    public static String readString(Path path) throws IOException { return readString(path, Codec.UTF_8); }
    public static List<String> readAllLines(Path path) throws IOException { return readAllLines(path, Codec.UTF_8); }

    public static BufferedReader newBufferedReader(Path path, Charset charset) throws IOException {
        return new BufferedReader(new InputStreamReader(newInputStream(path), charset.newDecoder()));
    }

    public static String readString(Path path, Charset charset) throws IOException {
        byte[] bytes = readAllBytes(path);
        Codec.Decoder decoder = Codec.of(charset).decoder(true);
        String text = decoder.decode(bytes, 0, bytes.length, true);
        decoder.check();
        return text;
    }

    public static List<String> readAllLines(Path path, Charset charset) throws IOException {
        return new ArrayList<>(Reader.of(readString(path, charset)).readAllLines());
    }

    // Writing

    public static OutputStream newOutputStream(Path path, OpenOption... options) throws IOException {
        boolean append = has(options, StandardOpenOption.APPEND);
        boolean truncate = options.length == 0 || has(options, StandardOpenOption.TRUNCATE_EXISTING);
        if (has(options, StandardOpenOption.READ)) throw new IllegalArgumentException("READ not allowed");
        if (append && truncate) throw new IllegalArgumentException("APPEND + TRUNCATE_EXISTING not allowed");
        if (has(options, StandardOpenOption.CREATE_NEW)) createFile(path);
        else if (options.length > 0 && !has(options, StandardOpenOption.CREATE)) existing(path);
        if (isDirectory(followed(path, options)) && !FileNames.IS_WINDOWS) {
            throw new FileSystemException(path.toString(), null, "Is a directory");
        }
        try {
            if (append || truncate) return new FileOutputStream(path.toFile(), append);
            return new FileOutputStream(new RandomAccessFile(path.toFile(), "rw").getFD());
        } catch (FileNotFoundException e) {
            throw failure(path);
        }
    }

    public static BufferedWriter newBufferedWriter(Path path, OpenOption... options) throws IOException {
        return newBufferedWriter(path, Codec.UTF_8, options);
    }

    public static BufferedWriter newBufferedWriter(Path path, Charset charset, OpenOption... options)
            throws IOException {
        Codec.Encoder trial = Codec.of(charset).encoder();
        return new BufferedWriter(new OutputStreamWriter(newOutputStream(path, options), charset) {
            public void write(char[] chars, int offset, int length) throws IOException {
                write(new String(chars, offset, length), 0, length);
            }

            public void write(String text, int offset, int length) throws IOException {
                trial.failure = null;
                trial.encode(text.substring(offset, offset + length), false);
                if (trial.failure != null) throw trial.failure;
                super.write(text, offset, length);
            }
        });
    }

    public static Path write(Path path, byte[] bytes, OpenOption... options) throws IOException {
        Objects.requireNonNull(bytes);
        try (OutputStream out = newOutputStream(path, options)) {
            out.write(bytes);
        }
        return path;
    }

    public static Path write(Path path, Iterable<? extends CharSequence> lines, OpenOption... options)
            throws IOException {
        return write(path, lines, Codec.UTF_8, options);
    }

    public static Path write(Path path, Iterable<? extends CharSequence> lines, Charset charset, OpenOption... options)
            throws IOException {
        StringBuilder text = new StringBuilder();
        for (CharSequence line : lines) text.append(line).append(System.lineSeparator());
        return writeString(path, text, charset, options);
    }

    public static Path writeString(Path path, CharSequence text, OpenOption... options) throws IOException {
        return writeString(path, text, Codec.UTF_8, options);
    }

    public static Path writeString(Path path, CharSequence text, Charset charset, OpenOption... options)
            throws IOException {
        Codec.Encoder encoder = Codec.of(charset).encoder();
        byte[] bytes = encoder.encode(text.toString(), true);
        if (encoder.failure != null) throw encoder.failure;
        return write(path, bytes, options);
    }
}
