package java.net;

/** One end of a connection. */
public abstract class SocketAddress {
    public SocketAddress() {}
}
