package java.io;

/** A file's buffers could not be written to its device. */
public class SyncFailedException extends IOException {
    private static final long serialVersionUID = -2353342684412443330L;

    public SyncFailedException(String message) { super(message); }
}
