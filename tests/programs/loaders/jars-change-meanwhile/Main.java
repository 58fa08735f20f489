import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

public class Main {
    public static void main(String[] args) throws Exception {
        // To look for this, the loader opens every jar.
        Main.class.getResource("/absent");
        Files.move(Path.of("replacement.jar"), Path.of("replaced.jar"), StandardCopyOption.ATOMIC_MOVE);
        show("p.First");
        show("p.Second");

        show("q.First");
        show("q.Second");
        Thread.sleep(200);
        Files.write(Path.of("emptied.jar"), new byte[0]);
        show("q.Third");
    }

    static void show(String name) throws Exception {
        try {
            System.out.println(name + " is from " + Class.forName(name).getConstructor().newInstance());
        } catch (ClassNotFoundException missing) {
            System.out.println(missing);
        }
    }
}
