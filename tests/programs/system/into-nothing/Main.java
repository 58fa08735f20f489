import java.io.FileOutputStream;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;

public class Main {
    public static void main(String[] args) throws Exception {
        try (var nothing = new FileOutputStream(ProcessBuilder.Redirect.DISCARD.file())) {
            nothing.write(1);
        }
        InetAddress loopback = InetAddress.getByName("127.0.0.1");
        try (var socket = new DatagramSocket(0, loopback)) {
            socket.send(new DatagramPacket("0123456789".getBytes(), 10, loopback, socket.getLocalPort()));
            var packet = new DatagramPacket(new byte[4], 4);
            socket.receive(packet);
            System.out.println(new String(packet.getData(), 0, packet.getLength()));
        }
    }
}
