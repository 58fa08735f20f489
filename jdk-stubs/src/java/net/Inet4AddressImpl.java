package java.net;

/** The system's name service. */
final class Inet4AddressImpl {
    native String getLocalHostName() throws UnknownHostException;
    native InetAddress[] lookupAllHostAddr(String host) throws UnknownHostException;
    native String getHostByAddr(byte[] address) throws UnknownHostException;
}
