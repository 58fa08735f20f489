package java.io;

/** A destination of data that may hold some back. */
public interface Flushable {
    void flush() throws IOException;
}
