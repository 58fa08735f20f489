import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;

public class Transfer {
    static void serve(ServerSocket server) {
        try (Socket client = server.accept()) {
            DataInputStream in = new DataInputStream(new BufferedInputStream(client.getInputStream()));
            Path target = Path.of("received", in.readUTF());
            Files.createDirectories(target.getParent());
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            long size = Files.copy(new DigestInputStream(in, digest), target);
            Writer out = new OutputStreamWriter(client.getOutputStream(), StandardCharsets.UTF_16);
            out.write(target + " " + size + " " + Base64.getEncoder().encodeToString(digest.digest()));
            out.flush();
        } catch (IOException | NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    public static void main(String[] args) throws Exception {
        Path file = Files.writeString(Path.of("作业.txt"), "line\n".repeat(30_000));
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Socket socket = new Socket(server.getInetAddress(), server.getLocalPort())) {
            new Thread(() -> serve(server)).start();
            DataOutputStream out = new DataOutputStream(socket.getOutputStream());
            out.writeUTF(file.getFileName().toString());
            Files.copy(file, out);
            socket.shutdownOutput();
            System.out.println(new BufferedReader(new InputStreamReader(socket.getInputStream(), "UTF-16")).readLine());
        }
        System.out.println(Files.mismatch(file, Path.of("received").resolve(file)));
    }
}
