package java.lang;

/** Null was used where an object is needed. */
public class NullPointerException extends RuntimeException {
    private static final long serialVersionUID = 5162710183389028792L;

    /** The VM's account of what was null. It is worked out from the top frame, so it must precede a second trace. */
    private transient String extendedMessage;
    private transient boolean explained;

    public NullPointerException() {}
    public NullPointerException(String message) { super(message); }

    public synchronized Throwable fillInStackTrace() {
        if (hasBacktrace()) explain();
        return super.fillInStackTrace();
    }

    public String getMessage() {
        String message = super.getMessage();
        return message != null ? message : explain();
    }

    private synchronized String explain() {
        if (!explained && hasBacktrace()) extendedMessage = getExtendedNPEMessage();
        explained = true;
        return extendedMessage;
    }

    private native String getExtendedNPEMessage();
}
