import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;

public class Main {
    static void listenBriefly() throws IOException {
        new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1")).close();
    }

    public static void main(String[] args) throws IOException {
        listenBriefly();
        try (FileOutputStream out = new FileOutputStream("notes")) {
            System.gc();
            out.write(new byte[] {1, 2, 3});
        }
        System.out.println(new File("notes").length() + " bytes");
    }
}
