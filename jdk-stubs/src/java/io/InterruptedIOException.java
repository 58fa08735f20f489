package java.io;

/** An input or output operation was cut short. */
public class InterruptedIOException extends IOException {
    private static final long serialVersionUID = 4020568460727500567L;

    public InterruptedIOException() {}
    public InterruptedIOException(String message) { super(message); }
}
