package java.util.concurrent;

/** A wait ran out of time. */
public class TimeoutException extends Exception {
    private static final long serialVersionUID = 1900926677490660714L;

    public TimeoutException() {}
    public TimeoutException(String message) { super(message); }
}
