package java.lang;

/** Marks a source of characters. Its one method needs `java.nio` buffers, which this library lacks. */
public interface Readable {}
