package java.net;

import java.io.Closeable;
import java.io.IOException;
import sun.nio.ch.TcpSocket;

/** Waits for TCP connections. */
public class ServerSocket implements Closeable {
    private static final int DEFAULT_BACKLOG = 50;

    private final TcpSocket tcp = new TcpSocket();

    public ServerSocket() throws IOException {}
    public ServerSocket(int port) throws IOException { this(port, DEFAULT_BACKLOG); }
    public ServerSocket(int port, int backlog) throws IOException { this(port, backlog, null); }

    public ServerSocket(int port, int backlog, InetAddress address) throws IOException {
        if (port < 0 || port > 0xFFFF) throw new IllegalArgumentException("Port value out of range: " + port);
        try {
            bind(new InetSocketAddress(address, port), backlog);
        } catch (IOException e) {
            tcp.close();
            throw e;
        }
    }

    public void bind(SocketAddress address) throws IOException { bind(address, DEFAULT_BACKLOG); }

    public void bind(SocketAddress address, int backlog) throws IOException {
        tcp.bind(address == null ? new InetSocketAddress(0) : (InetSocketAddress) address);
        tcp.listen(backlog < 1 ? DEFAULT_BACKLOG : backlog);
    }

    public Socket accept() throws IOException {
        tcp.checkOpen();
        if (!isBound()) throw new SocketException("Socket is not bound yet");
        return new Socket(tcp.accept());
    }

    public void close() throws IOException { tcp.close(); }
    public boolean isClosed() { return tcp.isClosed(); }
    public boolean isBound() { return tcp.local != null; }
    public SocketAddress getLocalSocketAddress() { return tcp.local; }
    public InetAddress getInetAddress() { return isBound() ? tcp.local.getAddress() : null; }
    public int getLocalPort() { return isBound() ? tcp.local.getPort() : -1; }
    public int getSoTimeout() throws IOException { return tcp.timeout(); }
    public void setSoTimeout(int millis) throws SocketException { tcp.setTimeout(millis); }
    public boolean getReuseAddress() throws SocketException { return tcp.get(TcpSocket.Option.SO_REUSEADDR); }
    public void setReuseAddress(boolean on) throws SocketException { tcp.set(TcpSocket.Option.SO_REUSEADDR, on); }

    public String toString() {
        return isBound() ? "ServerSocket[addr=" + getInetAddress() + ",localport=" + getLocalPort() + "]"
                : "ServerSocket[unbound]";
    }
}
