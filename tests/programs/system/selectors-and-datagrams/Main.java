import java.io.IOException;
import java.net.*;
import java.nio.ByteBuffer;
import java.nio.channels.*;
import java.util.concurrent.*;

public class Main {
    static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    static <T> FutureTask<T> start(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        new Thread(task).start();
        return task;
    }

    public static void main(String[] args) throws Exception {
        try (ServerSocketChannel server = ServerSocketChannel.open(); Selector selector = Selector.open()) {
            server.bind(new InetSocketAddress(LOOPBACK, 0)).configureBlocking(false);
            server.register(selector, SelectionKey.OP_ACCEPT);
            System.out.println("idle: " + selector.select(20) + " " + selector.wakeup().select() + " " + server.accept());
            FutureTask<Integer> client = start(() -> {
                try (SocketChannel channel = SocketChannel.open(server.getLocalAddress())) {
                    return channel.write(ByteBuffer.allocate(20_000_000));
                }
            });
            System.out.println("ready: " + selector.select());
            try (SocketChannel accepted = server.accept()) {
                System.out.println(accepted.socket().getInputStream().readAllBytes().length + " of " + client.get());
            }
        }

        Pipe pipe = Pipe.open();
        Thread reader = new Thread(() -> {
            try {
                pipe.source().read(ByteBuffer.allocate(1));
            } catch (IOException e) {
                System.out.println(e);
            }
        });
        reader.start();
        Thread.sleep(50);
        reader.interrupt();
        reader.join();

        try (DatagramSocket one = new DatagramSocket(0, LOOPBACK); DatagramSocket other = new DatagramSocket(0, LOOPBACK)) {
            DatagramPacket packet = new DatagramPacket(new byte[20_000], 20_000);
            FutureTask<Integer> received = start(() -> {
                one.receive(packet);
                return packet.getLength();
            });
            other.connect(one.getLocalSocketAddress());
            other.send(new DatagramPacket(new byte[9000], 9000));
            System.out.println(received.get() + " " + (packet.getPort() == other.getLocalPort()));
            one.setSoTimeout(20);
            one.receive(packet);
        } catch (SocketTimeoutException e) {
            System.out.println(e);
        }

        System.out.println(NetworkInterface.getByInetAddress(LOOPBACK).isLoopback() && LOOPBACK.isReachable(5000));
    }
}
