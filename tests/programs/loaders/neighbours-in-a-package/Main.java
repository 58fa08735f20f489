import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

public class Main {
    public static void main(String[] args) throws Exception {
        for (String name : "First Second InEarlyFolder InEarlyJar InLateJar Versioned8 Versioned11".split(" ")) show(name);
        Files.copy(Path.of("later/p/WrittenLater.class"), Path.of("early/p/WrittenLater.class"));
        show("WrittenLater");
        System.out.println("one domain: " + (load("First").getProtectionDomain() == load("Second").getProtectionDomain()));
        System.out.println("one package: " + (load("First").getPackage() == load("Second").getPackage()));

        load("Shapes");
        Thread.sleep(200);
        for (String name : "Drawing Plan Orphan Damaged Absent".split(" ")) {
            try {
                Class.forName("p." + name);
                System.out.println(name + " is sound");
            } catch (LinkageError | ClassNotFoundException error) {
                boolean isDefining = Arrays.stream(error.getStackTrace()).anyMatch(it -> it.getMethodName().equals("defineClass"));
                System.out.println(name + ": " + error.getClass().getSimpleName() + (isDefining ? " in defineClass" : ""));
            }
        }
        // A loader that only asks must not load.
        var finder = ClassLoader.class.getDeclaredMethod("findLoadedClass", String.class);
        finder.setAccessible(true);
        for (String name : "Square Untouched".split(" ")) {
            System.out.println(name + " is loaded: " + (finder.invoke(Main.class.getClassLoader(), "p." + name) != null));
        }
    }

    static Class<?> load(String name) throws Exception {
        return Class.forName("p." + name);
    }

    static void show(String name) throws Exception {
        Path source = Path.of(load(name).getProtectionDomain().getCodeSource().getLocation().toURI());
        System.out.println(name + ": " + load(name).getConstructor().newInstance() + ", from " + source.getFileName());
    }
}
