package java.io;

/** The bytes do not follow the serialization protocol. */
public class StreamCorruptedException extends ObjectStreamException {
    private static final long serialVersionUID = 8983558202217591746L;

    public StreamCorruptedException() {}
    public StreamCorruptedException(String message) { super(message); }
}
