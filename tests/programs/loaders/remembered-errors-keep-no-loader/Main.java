import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;

public class Main {
    static class Gone {}

    static class Broken {
        static int value = 1 / Integer.parseInt("0");
    }

    static class Loader extends ClassLoader {
        Runnable plugin() throws Exception {
            byte[] bytes = Files.readAllBytes(Path.of("plugins/Plugin.class"));
            return (Runnable) defineClass("Plugin", bytes, 0, bytes.length).getConstructor().newInstance();
        }
    }

    public static void useMissing() {
        try {
            new Gone();
        } catch (NoClassDefFoundError e) {
            System.out.println(e + ", from " + e.getCause());
        }
    }

    public static void useBroken() {
        try {
            Broken.value++;
        } catch (LinkageError e) {
            System.out.println(e.getClass().getName());
            for (int i = 0; i < 3; i++) {
                System.out.println("  " + e.getCause().getStackTrace()[i].getClassName());
            }
        }
    }

    static WeakReference<Loader> runPlugin() throws Exception {
        Loader loader = new Loader();
        loader.plugin().run();
        return new WeakReference<>(loader);
    }

    public static void main(String[] args) throws Exception {
        WeakReference<Loader> loader = runPlugin();
        System.gc();
        System.out.println("unloaded: " + (loader.get() == null));
        useMissing();
        useBroken();
    }
}
