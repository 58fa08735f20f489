package sun.net;

/** What the native methods throw when the peer has reset a connection. */
public class ConnectionResetException extends java.net.SocketException {
    private static final long serialVersionUID = -7633185991801851556L;

    public ConnectionResetException(String message) { super(message); }
}
