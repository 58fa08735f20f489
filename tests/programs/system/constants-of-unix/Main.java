import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.*;

import java.io.*;
import java.net.*;
import java.nio.channels.*;
import java.nio.file.*;
import java.nio.file.attribute.*;
import java.util.concurrent.Callable;
import jdk.net.ExtendedSocketOptions;

public class Main {
    public static void main(String[] args) throws Exception {
        Path file = Files.writeString(Files.createDirectories(Path.of("full/empty")).resolveSibling("é文.html"), "long text");
        Files.writeString(file, "a", TRUNCATE_EXISTING, SYNC);
        Files.writeString(file, "b", APPEND, DSYNC);
        Path link = Files.createSymbolicLink(Path.of("link"), file);
        Path loop = Files.createSymbolicLink(Path.of("loop"), Path.of("loop"));
        show(() -> Files.readString(link) + " " + Files.probeContentType(file));
        show(() -> Files.writeString(file, "c", CREATE_NEW));
        show(() -> Files.newByteChannel(link, READ, NOFOLLOW_LINKS));
        show(() -> Files.size(loop));
        show(() -> Files.size(Path.of("n".repeat(300))));
        show(() -> Files.deleteIfExists(Path.of("full")));
        show(() -> Files.getFileStore(file).getTotalSpace() > 0);

        FileTime time = FileTime.fromMillis(1_234_567_890_000L);
        Files.getFileAttributeView(link, BasicFileAttributeView.class, NOFOLLOW_LINKS).setTimes(time, time, time);
        show(() -> Files.getLastModifiedTime(link, NOFOLLOW_LINKS) + " " + Files.getLastModifiedTime(file).equals(time));
        try (var folder = (SecureDirectoryStream<Path>) Files.newDirectoryStream(Path.of("."))) {
            show(() -> folder.getFileAttributeView(link, BasicFileAttributeView.class).readAttributes().size());
            var view = folder.getFileAttributeView(link, BasicFileAttributeView.class, NOFOLLOW_LINKS);
            show(() -> view.readAttributes().isSymbolicLink());
            folder.deleteDirectory(Path.of("full/empty"));
        }

        try (SocketChannel stream = SocketChannel.open(); DatagramChannel datagrams = DatagramChannel.open()) {
            change(stream, StandardSocketOptions.SO_KEEPALIVE, true);
            change(stream, StandardSocketOptions.SO_REUSEADDR, true);
            change(stream, StandardSocketOptions.SO_REUSEPORT, true);
            change(stream, StandardSocketOptions.SO_LINGER, 7);
            change(stream, StandardSocketOptions.SO_SNDBUF, 20_000);
            change(stream, StandardSocketOptions.SO_RCVBUF, 30_000);
            change(stream, StandardSocketOptions.TCP_NODELAY, true);
            change(stream, ExtendedSocketOptions.TCP_KEEPIDLE, 77);
            change(datagrams, StandardSocketOptions.SO_BROADCAST, true);
            change(datagrams, StandardSocketOptions.IP_TOS, 16);
            change(datagrams, StandardSocketOptions.IP_MULTICAST_TTL, 9);
            change(datagrams, StandardSocketOptions.IP_MULTICAST_LOOP, false);
        }
    }

    static <T> void change(NetworkChannel channel, SocketOption<T> option, T value) throws IOException {
        System.out.println(option + " " + channel.setOption(option, value).getOption(option));
    }

    static void show(Callable<Object> action) {
        try {
            System.out.println(action.call());
        } catch (FileSystemException failure) {
            String reason = String.valueOf(failure.getReason()).split(" or ")[0];
            System.out.println(failure.getClass().getSimpleName() + " " + reason);
        } catch (Exception failure) {
            System.out.println(failure.getMessage().contains("NOFOLLOW_LINKS"));
        }
    }
}
