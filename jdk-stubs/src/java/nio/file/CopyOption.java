package java.nio.file;

/** A choice of how to copy or move a file. */
public interface CopyOption {}
