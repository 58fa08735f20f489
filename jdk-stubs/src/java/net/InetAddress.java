package java.net;

import cortado.internal.SerializableOnJdk;
import cortado.internal.Unsupported;

/** An address on the Internet. This library speaks IPv4 only. */
@SuppressWarnings({"serial", "exports"})
public class InetAddress implements SerializableOnJdk {
    /** The natives read and write these fields. */
    static final class InetAddressHolder {
        String originalHostName;
        String hostName;
        int address;
        int family = 1;
    }

    final InetAddressHolder holder = new InetAddressHolder();

    InetAddress() {}

    public static InetAddress getLoopbackAddress() { return new Inet4Address("localhost", 0x7F000001); }

    public static InetAddress getLocalHost() throws UnknownHostException {
        return getByName(new Inet4AddressImpl().getLocalHostName());
    }

    public static InetAddress getByName(String host) throws UnknownHostException { return getAllByName(host)[0]; }

    public static InetAddress getByAddress(byte[] bytes) throws UnknownHostException {
        return getByAddress(null, bytes);
    }

    public static InetAddress getByAddress(String host, byte[] bytes) throws UnknownHostException {
        if (bytes.length == 16) throw Unsupported.feature("IPv6");
        if (bytes.length != 4) throw new UnknownHostException("addr is of illegal length");
        int address = 0;
        for (byte part : bytes) address = address << 8 | part & 0xFF;
        return new Inet4Address(host, address);
    }

    public static InetAddress[] getAllByName(String host) throws UnknownHostException {
        if (host == null || host.isEmpty() || host.equals("localhost")) return new InetAddress[] {getLoopbackAddress()};
        if (host.contains("::") || host.startsWith("[")) throw Unsupported.feature("IPv6");
        InetAddress literal = parse(host.split("\\.", -1));
        return literal != null ? new InetAddress[] {literal} : new Inet4AddressImpl().lookupAllHostAddr(host);
    }

    private static InetAddress parse(String[] parts) {
        int address = 0;
        for (String part : parts) {
            if (parts.length != 4 || part.isEmpty() || part.length() > 3) return null;
            for (char c : part.toCharArray()) {
                if (c < '0' || c > '9') return null;
            }
            if (Integer.parseInt(part) > 0xFF) return null;
            address = address << 8 | Integer.parseInt(part);
        }
        return new Inet4Address(null, address);
    }

    private int part(int index) { return holder.address >> 24 - 8 * index & 0xFF; }

    public byte[] getAddress() { return new byte[] {(byte) part(0), (byte) part(1), (byte) part(2), (byte) part(3)}; }
    public String getHostAddress() { return part(0) + "." + part(1) + "." + part(2) + "." + part(3); }
    public boolean isLoopbackAddress() { return part(0) == 127; }
    public boolean isMulticastAddress() { return part(0) >> 4 == 0xE; }

    public boolean isSiteLocalAddress() {
        return part(0) == 10 || part(0) == 172 && part(1) >> 4 == 1 || part(0) == 192 && part(1) == 168;
    }

    public String getCanonicalHostName() { return new Inet4Address(null, holder.address).getHostName(); }
    public boolean isAnyLocalAddress() { return holder.address == 0; }

    public String getHostName() {
        try {
            if (holder.hostName == null) holder.hostName = new Inet4AddressImpl().getHostByAddr(getAddress());
        } catch (UnknownHostException e) {
            holder.hostName = getHostAddress();
        }
        return holder.hostName;
    }

    public String toString() { return (holder.hostName == null ? "" : holder.hostName) + "/" + getHostAddress(); }

    public boolean equals(Object other) {
        return other instanceof InetAddress that && holder.address == that.holder.address;
    }

    public int hashCode() { return holder.address; }
}
