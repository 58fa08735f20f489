package java.io;

/** The writer of a stream met an exception, and recorded it. */
public class WriteAbortedException extends ObjectStreamException {
    private static final long serialVersionUID = -3326426625597282442L;

    public Exception detail;

    public WriteAbortedException(String message, Exception detail) {
        super(message);
        this.detail = detail;
    }

    public String getMessage() { return detail == null ? super.getMessage() : super.getMessage() + "; " + detail; }
    public Throwable getCause() { return detail; }
}
