package java.nio.file;

/** A choice of how to treat symbolic links. This library always follows them. */
public enum LinkOption implements OpenOption, CopyOption {}
