package java.net;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Objects;
import sun.nio.ch.TcpSocket;

/** One end of a TCP connection. */
public class Socket implements Closeable {
    private final TcpSocket tcp;
    private volatile boolean inputShut;
    private volatile boolean outputShut;

    Socket(TcpSocket tcp) { this.tcp = tcp; }
    public Socket() { this(new TcpSocket()); }
    public Socket(String host, int port) throws IOException { this(new InetSocketAddress(host, port)); }

    public Socket(InetAddress address, int port) throws IOException {
        this(new InetSocketAddress(Objects.requireNonNull(address), port));
    }

    private Socket(InetSocketAddress address) throws IOException {
        this();
        connect(address);
    }

    public void bind(SocketAddress address) throws IOException {
        tcp.bind(address == null ? new InetSocketAddress(0) : (InetSocketAddress) address);
    }

    public void connect(SocketAddress address) throws IOException { connect(address, 0); }

    public void connect(SocketAddress address, int millis) throws IOException {
        if (address == null) throw new IllegalArgumentException("connect: The address can't be null");
        if (millis < 0) throw new IllegalArgumentException("connect: timeout can't be negative");
        if (isConnected()) throw new SocketException("Already connected");
        try {
            tcp.connect((InetSocketAddress) address, millis);
        } catch (IOException e) {
            tcp.close();
            throw e;
        }
    }

    private void checkUsable(boolean shut, String direction) throws SocketException {
        tcp.checkOpen();
        if (!isConnected()) throw new SocketException("Socket is not connected");
        if (shut) throw new SocketException("Socket " + direction + " is shutdown");
    }

    public InputStream getInputStream() throws IOException {
        checkUsable(inputShut, "input");
        return new InputStream() {
            public int available() throws IOException { return tcp.available(); }
            public void close() throws IOException { Socket.this.close(); }

            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
            }

            public int read(byte[] bytes, int offset, int length) throws IOException {
                Objects.checkFromIndexSize(offset, length, bytes.length);
                return length == 0 ? 0 : inputShut ? -1 : tcp.read(bytes, offset, length);
            }
        };
    }

    public OutputStream getOutputStream() throws IOException {
        checkUsable(outputShut, "output");
        return new OutputStream() {
            public void write(int value) throws IOException { write(new byte[] {(byte) value}, 0, 1); }
            public void close() throws IOException { Socket.this.close(); }

            public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
                Objects.checkFromIndexSize(offset, length, bytes.length);
                for (int sent = 0; sent < length; ) sent += tcp.write(bytes, offset + sent, length - sent);
            }
        };
    }

    public void shutdownInput() throws IOException {
        checkUsable(inputShut, "input");
        inputShut = true;
        tcp.shutdown(false);
    }

    public void shutdownOutput() throws IOException {
        checkUsable(outputShut, "output");
        outputShut = true;
        tcp.shutdown(true);
    }

    public void close() throws IOException { tcp.close(); }
    public boolean isClosed() { return tcp.isClosed(); }
    public boolean isConnected() { return tcp.remote != null; }
    public boolean isBound() { return tcp.local != null; }
    public boolean isInputShutdown() { return inputShut; }
    public boolean isOutputShutdown() { return outputShut; }

    public SocketAddress getRemoteSocketAddress() { return tcp.remote; }
    public SocketAddress getLocalSocketAddress() { return tcp.local; }
    public InetAddress getInetAddress() { return isConnected() ? tcp.remote.getAddress() : null; }
    public int getPort() { return isConnected() ? tcp.remote.getPort() : 0; }

    public InetAddress getLocalAddress() {
        return (isBound() && !isClosed() ? tcp.local : new InetSocketAddress(0)).getAddress();
    }

    public int getLocalPort() { return isBound() ? tcp.local.getPort() : -1; }

    public int getSoTimeout() throws SocketException { return tcp.timeout(); }
    public void setSoTimeout(int millis) throws SocketException { tcp.setTimeout(millis); }
    public boolean getTcpNoDelay() throws SocketException { return tcp.get(TcpSocket.Option.TCP_NODELAY); }
    public void setTcpNoDelay(boolean on) throws SocketException { tcp.set(TcpSocket.Option.TCP_NODELAY, on); }
    public boolean getKeepAlive() throws SocketException { return tcp.get(TcpSocket.Option.SO_KEEPALIVE); }
    public void setKeepAlive(boolean on) throws SocketException { tcp.set(TcpSocket.Option.SO_KEEPALIVE, on); }
    public void setReuseAddress(boolean on) throws SocketException { tcp.set(TcpSocket.Option.SO_REUSEADDR, on); }

    public String toString() {
        return isConnected() ? "Socket[addr=" + getInetAddress() + ",port=" + getPort() + ",localport=" + getLocalPort()
                + "]" : "Socket[unconnected]";
    }
}
