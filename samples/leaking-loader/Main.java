import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

public class Main {
    static final List<Runnable> LISTENERS = new ArrayList<>();

    public static void main(String[] args) throws Exception {
        deploy();
        System.gc();
        System.out.println("no variable holds the loader, and the heap is collected");
    }

    static void deploy() throws Exception {
        Path file = Path.of(System.getProperty("java.class.path"), "plugin", "Plugin.class");
        LISTENERS.add((Runnable) new PluginLoader().define(file).getConstructor().newInstance());
    }
}

class PluginLoader extends ClassLoader {
    Class<?> define(Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        return defineClass(null, bytes, 0, bytes.length);
    }
}
