import java.io.IOException;
import java.net.*;

public class Main {
    public static void main(String[] args) throws Exception {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        try (ServerSocket server = new ServerSocket(0, 5, loopback)) {
            try {
                new ServerSocket(server.getLocalPort(), 5, loopback).close();
            } catch (BindException e) {
                System.out.println(e);
            }
            Socket client = new Socket(loopback, server.getLocalPort());
            Socket accepted = server.accept();
            System.out.println(accepted.getInetAddress() + " " + (accepted.getPort() == client.getLocalPort()));
            client.setTcpNoDelay(true);
            System.out.println(client.getTcpNoDelay());
            accepted.setSoTimeout(20);
            try {
                accepted.getInputStream().read();
            } catch (SocketTimeoutException e) {
                System.out.println(e);
            }
            client.getOutputStream().write(7);
            client.shutdownOutput();
            accepted.setSoTimeout(0);
            System.out.println(accepted.getInputStream().read() + " " + accepted.getInputStream().read());
            try {
                // The client's own port is taken, and nothing listens there.
                new Socket(loopback, client.getLocalPort()).close();
            } catch (IOException e) {
                System.out.println(e);
            }
        }
    }
}
