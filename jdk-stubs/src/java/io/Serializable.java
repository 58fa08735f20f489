package java.io;

/** Marks a class whose objects may be written to an ObjectOutputStream. */
public interface Serializable {}
