import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

public class Main {
    public static void main(String[] args) throws Exception {
        Runnable service = deploy("v1");
        service.run();

        service = deploy("v2");
        service.run();

        System.gc();
        service.run();
    }

    static Runnable deploy(String version) throws Exception {
        Path file = Path.of(System.getProperty("java.class.path"), version, "Service.class");
        return (Runnable) new VersionLoader().define(file).getConstructor().newInstance();
    }
}

class VersionLoader extends ClassLoader {
    Class<?> define(Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        return defineClass(null, bytes, 0, bytes.length);
    }
}
