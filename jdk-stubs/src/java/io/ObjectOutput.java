package java.io;

/** A destination of objects and primitive values. */
public interface ObjectOutput extends DataOutput, AutoCloseable {
    void writeObject(Object object) throws IOException;
    void flush() throws IOException;
    void close() throws IOException;
}
