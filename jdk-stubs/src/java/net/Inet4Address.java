package java.net;

/** An IPv4 address. */
@SuppressWarnings("serial")
public final class Inet4Address extends InetAddress {
    Inet4Address() {}

    Inet4Address(String hostName, int address) {
        holder.hostName = hostName;
        holder.address = address;
    }
}
