package cortado.internal;

import java.io.FileDescriptor;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/** The native methods that only this library needs. All the others are a subset of JDK 25's. */
public final class Natives {
    private Natives() {}

    /** All system properties: keys and values in turn. */
    public static native String[] properties();

    public static native boolean isWindows();

    /** A system property that the command line sets, or null. Unlike the others, these cost nothing to find out. */
    public static native String commandLineProperty(String key);

    /** The text that Double.toString specifies: the fewest digits that identify the value. */
    public static native String doubleToString(double value);

    /** The text that Float.toString specifies. */
    public static native String floatToString(float value);

    /** The double, or with `single` the float, that is nearest to a well-formed decimal number. */
    public static native double parseDecimal(String text, boolean single);

    /** Whether every character is below 128. */
    public static native boolean isAscii(String text);

    /** The text as UTF-8, or null if it has a lone surrogate. */
    public static native byte[] toUtf8(String text);

    /** The text of the first `length` bytes, or null if they are not well-formed UTF-8. */
    public static native String fromUtf8(byte[] bytes, int length);

    /** A code point's general category, numbered as Character.getType does. */
    public static native int characterCategory(int codePoint);

    /** Unicode's Alphabetic property. */
    public static native boolean isAlphabetic(int codePoint);

    /** Unicode's Lowercase property. */
    public static native boolean isLowercase(int codePoint);

    /** Unicode's Uppercase property. */
    public static native boolean isUppercase(int codePoint);

    /** The simple lower-case mapping, from one code point to one. */
    public static native int toLowerCase(int codePoint);

    /** The simple upper-case mapping, from one code point to one. */
    public static native int toUpperCase(int codePoint);

    /** The full lower-case mapping, which may change the length. */
    public static native String toLowerCase(String text);

    /** The full upper-case mapping, which may change the length. */
    public static native String toUpperCase(String text);

    /** The start and end of each range in a class such as `[a-z\p{Greek}]`, or null if the VM's tables lack it. */
    public static native int[] characterRanges(String brackets);

    /** Copies a file, or a folder without its files, to a new one that gives nobody more rights than the old. */
    public static native void copyFile(String source, String target, boolean keepsAllRights) throws IOException;

    /** Replaces any file that has the new name. False if it fails, as between two devices. */
    public static native boolean renameFile(String source, String target);

    /** Has the collector close a file or socket that is still open when nothing reaches its descriptor any more. */
    public static native void closeWhenUnreachable(FileDescriptor descriptor);

    /** 64 bits from the system's source of randomness. */
    public static native long unguessableNumber() throws IOException;

    /** Makes a new file or folder, to which no other user has any rights at any time. */
    public static native void createPrivate(String path, boolean isFolder) throws IOException;

    public static native boolean isSymbolicLink(String path);

    /** The roots of the file system. */
    public static native String[] roots();

    /** The current folder of a drive such as `C:`. */
    public static native String currentFolder(String drive);

    /** The option is SO_REUSEADDR, SO_KEEPALIVE or TCP_NODELAY. */
    public static native boolean getSocketOption(FileDescriptor socket, String option) throws IOException;
    public static native void setSocketOption(FileDescriptor socket, String option, boolean on) throws IOException;

    /** The name under which a jar has this file or folder, or null. */
    public static native String locateEntry(String jar, String name);

    /** The digest of a message, by an algorithm that MessageDigest lists. */
    public static native byte[] digest(String algorithm, byte[] message);

    /** The class that the platform or application loader finds under this binary name, its parents first; or null. */
    public static native Class<?> loadWithBuiltInLoader(ClassLoader loader, String name);

    /** The folders and jars that the platform or application loader searches, as `expandClassPath` gives them. */
    public static native String[] builtInPath(ClassLoader loader);

    /**
     * The canonical path of a class path entry, if it exists. A folder's ends in a slash, and a jar is followed by the
     * entries of its manifest's Class-Path.
     */
    public static native String[] expandClassPath(String entry);

    /** A file's path as class loaders write it in a URL. */
    public static native String escapePath(String path);

    /** The bytes of a file in a folder or jar, or null if it has no such file. */
    public static native byte[] readEntry(String folderOrJar, String name);

    /** The bytes of a file in this library's archive or on the boot class path, or null. */
    public static native byte[] readBootResource(String name);

    /** Whether this library's archive has classes in the package. */
    public static native boolean hasPackage(String name);

    /** Runs a constructor on an object that already exists, as deserialization must. */
    public static native void construct(Constructor<?> constructor, Object object);

    /** Calls exactly this method, whatever overrides it. The caller vouches for the receiver. */
    public static native Object invokeSpecial(Method method, Object receiver, Object[] arguments)
            throws InvocationTargetException;
}
