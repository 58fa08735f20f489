package java.net;

/** A socket could not be connected. */
public class ConnectException extends SocketException {
    private static final long serialVersionUID = 3831404271622369215L;

    public ConnectException() {}
    public ConnectException(String message) { super(message); }
}
