package sun.nio.ch;

import cortado.internal.Natives;
import java.io.FileDescriptor;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import jdk.internal.misc.Unsafe;

/** What Socket and ServerSocket share. The system's socket never blocks; a thread waits for it with `poll`. */
public final class TcpSocket {
    public enum Option { SO_REUSEADDR, SO_KEEPALIVE, TCP_NODELAY }

    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final long FIRST_BYTE = UNSAFE.arrayBaseOffset(byte[].class);
    private static final int LARGEST_TRANSFER = 128 * 1024;

    private interface Call {
        int run() throws IOException;
    }

    private final FileDescriptor fd = new FileDescriptor();
    /** How many threads are inside a call. The descriptor's number is not freed under them. */
    private int users;
    private volatile boolean closed;

    public InetSocketAddress local;
    public InetSocketAddress remote;
    private int timeout;

    public boolean isClosed() { return closed; }
    public int timeout() { return timeout; }

    public void setTimeout(int millis) throws SocketException {
        if (millis < 0) throw new IllegalArgumentException("timeout < 0");
        checkOpen();
        timeout = millis;
    }

    public void checkOpen() throws SocketException {
        if (closed) throw new SocketException("Socket is closed");
    }

    private synchronized FileDescriptor descriptor() throws IOException {
        checkOpen();
        if (!fd.valid()) {
            IOUtil.setfdVal(fd, Net.socket0(false, true, true, false));
            Natives.closeWhenUnreachable(fd);
            IOUtil.configureBlocking(fd, false);
        }
        return fd;
    }

    public synchronized void close() throws IOException {
        if (closed) return;
        closed = true;
        try {
            // So the peer sees the end of the stream, even if some of its bytes were never read.
            if (remote != null) Net.shutdown(fd, 1);
        } catch (IOException gone) {
            // Then there is nobody to tell.
        }
        if (users > 0) UnixDispatcher.preClose0(fd);
        else if (fd.valid()) UnixDispatcher.close0(fd);
    }

    /** Repeats a call until it would no longer block. With `millis` of 0 there is no time limit. */
    private int retry(Call call, int event, int millis, String name) throws IOException {
        synchronized (this) {
            if (closed) throw new SocketException("Socket closed");
            users++;
        }
        try {
            long deadline = System.nanoTime() / 1_000_000 + millis;
            while (true) {
                int result = call.run();
                if (closed) throw new SocketException("Socket closed");
                if (result != Net.UNAVAILABLE && result != Net.INTERRUPTED) return result;
                long left = deadline - System.nanoTime() / 1_000_000;
                if (millis > 0 && left <= 0) throw new SocketTimeoutException(name + " timed out");
                Net.poll(fd, event, millis > 0 ? left : -1);
            }
        } catch (IOException e) {
            if (closed) throw new SocketException("Socket closed");
            boolean isInternal = e.getClass() == IOException.class || e instanceof sun.net.ConnectionResetException;
            throw isInternal ? new SocketException(e.getMessage()) : e;
        } finally {
            synchronized (this) {
                if (--users == 0 && closed) UnixDispatcher.close0(fd);
            }
        }
    }

    private void findLocalAddress() throws IOException {
        local = new InetSocketAddress(Net.localInetAddress(fd), Net.localPort(fd));
    }

    public void bind(InetSocketAddress address) throws IOException {
        if (local != null) throw new SocketException("Already bound");
        if (address.isUnresolved()) throw new SocketException("Unresolved address");
        Net.bind0(descriptor(), false, false, address.getAddress(), address.getPort());
        local = new InetSocketAddress(address.getAddress(), Net.localPort(fd));
    }

    public void listen(int backlog) throws IOException { Net.listen(fd, backlog); }

    public void connect(InetSocketAddress address, int millis) throws IOException {
        if (address.isUnresolved()) throw new UnknownHostException(address.getHostName());
        if (Net.connect0(false, descriptor(), address.getAddress(), address.getPort()) <= 0) {
            retry(() -> Net.pollConnect(fd, 0) ? 0 : Net.UNAVAILABLE, Net.polloutValue(), millis, "Connect");
        }
        remote = address;
        findLocalAddress();
    }

    public TcpSocket accept() throws IOException {
        TcpSocket accepted = new TcpSocket();
        InetSocketAddress[] peer = new InetSocketAddress[1];
        retry(() -> Net.accept(fd, accepted.fd, peer), Net.pollinValue(), timeout, "Accept");
        Natives.closeWhenUnreachable(accepted.fd);
        IOUtil.configureBlocking(accepted.fd, false);
        accepted.remote = peer[0];
        accepted.findLocalAddress();
        return accepted;
    }

    public int read(byte[] bytes, int offset, int length) throws IOException {
        int size = Math.min(length, LARGEST_TRANSFER);
        long buffer = UNSAFE.allocateMemory(size);
        try {
            int count = retry(() -> SocketDispatcher.read0(fd, buffer, size), Net.pollinValue(), timeout, "Read");
            if (count > 0) UNSAFE.copyMemory(null, buffer, bytes, FIRST_BYTE + offset, count);
            return count;
        } finally {
            UNSAFE.freeMemory(buffer);
        }
    }

    /** Returns how many of the bytes were sent. */
    public int write(byte[] bytes, int offset, int length) throws IOException {
        int size = Math.min(length, LARGEST_TRANSFER);
        long buffer = UNSAFE.allocateMemory(size);
        try {
            UNSAFE.copyMemory(bytes, FIRST_BYTE + offset, null, buffer, size);
            return retry(() -> SocketDispatcher.write0(fd, buffer, size), Net.polloutValue(), 0, "Write");
        } finally {
            UNSAFE.freeMemory(buffer);
        }
    }

    public int available() throws IOException { return Net.available(descriptor()); }
    public void shutdown(boolean output) throws IOException { Net.shutdown(descriptor(), output ? 1 : 0); }

    public boolean get(Option option) throws SocketException {
        try {
            return Natives.getSocketOption(descriptor(), option.name());
        } catch (IOException e) {
            throw new SocketException(e.getMessage());
        }
    }

    public void set(Option option, boolean on) throws SocketException {
        try {
            Natives.setSocketOption(descriptor(), option.name(), on);
        } catch (IOException e) {
            throw new SocketException(e.getMessage());
        }
    }
}
