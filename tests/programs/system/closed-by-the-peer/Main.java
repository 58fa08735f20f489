import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;

public class Main {
    public static void main(String[] args) throws Exception {
        InetAddress loopback = InetAddress.getByName("127.0.0.1");
        try (ServerSocket server = new ServerSocket(0, 5, loopback);
                Socket client = new Socket(loopback, server.getLocalPort())) {
            Socket peer = server.accept();
            client.getOutputStream().write(new byte[100]);
            System.out.println(peer.getInputStream().read());
            peer.close();
            try {
                while (true) client.getOutputStream().write(client.getInputStream().read());
            } catch (IOException e) {
                System.out.println(e.getClass().getName());
            }
        }
    }
}
