package java.lang;

/** The thread does not own the monitor or lock. */
public class IllegalMonitorStateException extends RuntimeException {
    private static final long serialVersionUID = 3713306369498869069L;

    public IllegalMonitorStateException() {}
    public IllegalMonitorStateException(String message) { super(message); }
}
