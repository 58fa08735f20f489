import java.net.*;
import java.nio.ByteBuffer;
import java.nio.channels.*;
import java.util.concurrent.*;

public class Main {
    static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    static void start(Callable<?> work) { new Thread(new FutureTask<>(work)).start(); }

    public static void main(String[] args) throws Exception {
        try (ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            server.bind(UnixDomainSocketAddress.of("socket"));
            start(() -> SocketChannel.open(server.getLocalAddress()).write(ByteBuffer.allocate(3)));
            System.out.println(server.getLocalAddress() + " " + server.accept().read(ByteBuffer.allocate(9)));
        }

        try (AsynchronousServerSocketChannel server = AsynchronousServerSocketChannel.open();
                AsynchronousSocketChannel client = AsynchronousSocketChannel.open()) {
            Future<AsynchronousSocketChannel> accepted = server.bind(new InetSocketAddress(LOOPBACK, 0)).accept();
            client.connect(server.getLocalAddress()).get();
            client.write(ByteBuffer.allocate(5)).get();
            System.out.println(accepted.get().read(ByteBuffer.allocate(9)).get());
        }
    }
}
