package cortado.internal;

/**
 * How this system spells the name of a file, for File and Path. A name may start with a root. On Unix that is a slash.
 * On Windows it is {@code C:\} or {@code \\}, or one of the two that depend on where the program is: {@code \} and
 * {@code C:}.
 */
public final class FileNames {
    public static final boolean IS_WINDOWS = Natives.isWindows();
    public static final String SEPARATOR = IS_WINDOWS ? "\\" : "/";

    private FileNames() {}

    public static boolean hasDrive(String path) {
        char letter = IS_WINDOWS && path.startsWith(":", 1) ? path.charAt(0) : ' ';
        return letter < 128 && Character.isLetter(letter);
    }

    /** Whether it starts with the name of a server. */
    public static boolean isShared(String path) { return IS_WINDOWS && path.startsWith("\\\\"); }

    public static int rootLength(String path) {
        int drive = hasDrive(path) ? 2 : 0;
        return isShared(path) ? 2 : path.startsWith(SEPARATOR, drive) ? drive + 1 : drive;
    }

    public static boolean isAbsolute(String path) {
        return rootLength(path) == (IS_WINDOWS ? 3 : 1) || isShared(path);
    }

    /** Drops repeated and trailing separators, and those before a drive. */
    public static String tidy(String path) {
        path = path.replace("/", SEPARATOR);
        boolean isShared = isShared(path);
        while (path.contains(SEPARATOR + SEPARATOR)) path = path.replace(SEPARATOR + SEPARATOR, SEPARATOR);
        if (path.startsWith(SEPARATOR) && hasDrive(path.substring(1))) path = path.substring(1);
        else if (isShared) path = SEPARATOR + path;
        boolean isLoose = path.length() > rootLength(path) && path.endsWith(SEPARATOR);
        return isLoose ? path.substring(0, path.length() - 1) : path;
    }

    /** The first name must be tidy. */
    public static String join(String folder, String name) {
        name = name.replace("/", SEPARATOR);
        boolean isDrive = folder.length() == 2 && hasDrive(folder);
        if (!folder.endsWith(SEPARATOR)) folder += isDrive && !name.startsWith(SEPARATOR) ? "" : SEPARATOR;
        while (name.startsWith(SEPARATOR)) name = name.substring(1);
        return tidy(folder + name);
    }

    public static String absolute(String path) {
        if (isAbsolute(path)) return path;
        String current = System.getProperty("user.dir");
        if (hasDrive(path)) return join(Natives.currentFolder(path.substring(0, 2)), path.substring(2));
        return join(rootLength(path) > 0 && hasDrive(current) ? current.substring(0, 2) : current, path);
    }

    /** An absolute name as a URL has it. */
    public static String slashed(String path, boolean isFolder) {
        path = path.replace(SEPARATOR, "/");
        return (path.startsWith("/") ? "" : "/") + path + (isFolder && !path.endsWith("/") ? "/" : "");
    }

    public static int compare(String one, String other) {
        return IS_WINDOWS ? one.compareToIgnoreCase(other) : one.compareTo(other);
    }
}
