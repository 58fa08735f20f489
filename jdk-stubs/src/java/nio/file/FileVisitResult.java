package java.nio.file;

/** How a walk through a tree of files goes on. */
public enum FileVisitResult { CONTINUE, TERMINATE, SKIP_SUBTREE, SKIP_SIBLINGS }
