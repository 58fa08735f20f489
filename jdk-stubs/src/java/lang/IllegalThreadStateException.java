package java.lang;

/** The thread is in the wrong state for an operation. */
public class IllegalThreadStateException extends IllegalArgumentException {
    private static final long serialVersionUID = -7626246362397460174L;

    public IllegalThreadStateException() {}
    public IllegalThreadStateException(String message) { super(message); }
}
