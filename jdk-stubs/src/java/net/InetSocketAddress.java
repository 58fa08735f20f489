package java.net;

import java.util.Objects;

/** An Internet address and a port. */
@SuppressWarnings("serial")
public class InetSocketAddress extends SocketAddress {
    /** Set only if there is no address. */
    private String unresolvedName;
    private InetAddress address;
    private final int port;

    public InetSocketAddress(int port) { this((InetAddress) null, port); }

    public InetSocketAddress(InetAddress address, int port) {
        if (port < 0 || port > 0xFFFF) throw new IllegalArgumentException("port out of range:" + port);
        this.address = address != null ? address : new Inet4Address("0.0.0.0", 0);
        this.port = port;
    }

    public InetSocketAddress(String host, int port) {
        this(port);
        try {
            address = InetAddress.getByName(host);
        } catch (UnknownHostException e) {
            address = null;
            unresolvedName = host;
        }
    }

    public final InetAddress getAddress() { return address; }
    public final int getPort() { return port; }
    public final boolean isUnresolved() { return address == null; }
    public final String getHostName() { return address == null ? unresolvedName : address.getHostName(); }

    public final String getHostString() {
        return address == null || address.holder.hostName != null ? getHostName() : address.getHostAddress();
    }

    public String toString() { return (address == null ? unresolvedName + "/<unresolved>" : address) + ":" + port; }
    public final int hashCode() { return Objects.hashCode(address) + port; }

    public final boolean equals(Object other) {
        return other instanceof InetSocketAddress that && port == that.port && Objects.equals(address, that.address)
                && Objects.equals(unresolvedName, that.unresolvedName);
    }
}
