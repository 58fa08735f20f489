import java.nio.file.Files;
import java.nio.file.Path;

public class Main {
    static volatile boolean hasStarted;

    public static class Broken {
        static {
            hasStarted = true;
            pause(100);
            Integer.parseInt("none");
        }

        public static void use() {}
    }

    static class Loader extends ClassLoader {
        Runnable plugin() throws Exception {
            byte[] bytes = Files.readAllBytes(Path.of("plugins/Plugin.class"));
            return (Runnable) defineClass("Plugin", bytes, 0, bytes.length).getConstructor().newInstance();
        }
    }

    static void pause(int milliseconds) {
        try {
            Thread.sleep(milliseconds);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    public static void main(String[] args) throws Exception {
        new Thread(new Loader().plugin(), "plugin").start();
        while (!hasStarted) {
            pause(1);
        }
        try {
            Broken.use();
        } catch (NoClassDefFoundError e) {
            System.out.println(e.getCause());
        }
    }
}
