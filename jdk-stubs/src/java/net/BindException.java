package java.net;

/** A socket could not be bound to its local address. */
public class BindException extends SocketException {
    private static final long serialVersionUID = -5945005768251722951L;

    public BindException() {}
    public BindException(String message) { super(message); }
}
