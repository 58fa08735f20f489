package java.nio.file;

/** A choice of how to treat symbolic links. */
public enum LinkOption implements OpenOption, CopyOption { NOFOLLOW_LINKS }
