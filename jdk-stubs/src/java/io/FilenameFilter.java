package java.io;

/** Chooses among the names in a folder. */
@FunctionalInterface
public interface FilenameFilter {
    boolean accept(File folder, String name);
}
