import java.io.*;
import java.nio.channels.*;
import java.nio.file.*;

public class Main {
    public static void main(String[] args) throws Exception {
        Path log = Files.writeString(Path.of("log"), "old ");
        try (FileOutputStream one = new FileOutputStream("log", true);
                FileOutputStream other = new FileOutputStream("log", true)) {
            try (FileLock lock = one.getChannel().lock()) {
                one.write("one ".getBytes());
                System.out.println(lock.isValid());
            }
            other.write("other ".getBytes());
            one.write('!');
            System.out.println(Files.readString(log));
            one.getChannel().truncate(4);
            other.write("new".getBytes());
        }
        System.out.println(Files.readString(log));

        File folder = new File("a".repeat(120), "b".repeat(120));
        File far = new File(folder, "c".repeat(30));
        System.out.println(folder.mkdirs() + " " + log.toFile().renameTo(far) + " " + far.length());
        System.out.println(far.renameTo(new File(folder, "d".repeat(30))) + " " + far.exists());
    }
}
