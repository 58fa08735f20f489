package java.io;

/** A serialization hook was called outside readObject or writeObject. */
public class NotActiveException extends ObjectStreamException {
    private static final long serialVersionUID = -3893467273049808895L;

    public NotActiveException() {}
    public NotActiveException(String message) { super(message); }
}
