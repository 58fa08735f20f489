package java.io;

/** An input or output operation failed beyond recovery. */
public class IOError extends Error {
    private static final long serialVersionUID = 67100927991680413L;

    public IOError(Throwable cause) { super(cause); }
}
