package java.nio.file;

/** A choice of how to open a file. */
public interface OpenOption {}
