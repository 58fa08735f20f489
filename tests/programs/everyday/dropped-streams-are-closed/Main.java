import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;

public class Main {
    static int openCopies() throws IOException {
        int count = 0;
        for (File link : new File("/proc/self/fd").listFiles()) {
            if (link.getCanonicalPath().endsWith("data.txt")) count++;
        }
        return count;
    }

    static void drop() throws IOException {
        new FileInputStream("data.txt").read();
        new FileOutputStream("data.txt", true).write('b');
        new RandomAccessFile("data.txt", "r").read();
    }

    public static void main(String[] args) throws Exception {
        Files.writeString(Path.of("data.txt"), "a");
        // This one has the number of the stream that was just closed.
        FileInputStream kept = new FileInputStream("data.txt");
        drop();
        for (int tries = 0; tries < 500 && openCopies() > 1; tries++) {
            System.gc();
            Thread.sleep(10);
        }
        System.out.println(openCopies() + " " + new String(kept.readAllBytes()));
    }
}
