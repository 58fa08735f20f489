import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

public class Main {
    public static void main(String[] args) throws Exception {
        Path folder = Path.of(System.getProperty("java.class.path"), "webapp");
        for (ClassLoader loader : new ClassLoader[] {new ParentFirst(folder), new ChildFirst(folder)}) {
            System.out.println(loader.loadClass("Library").getMethod("version").invoke(null));
        }
    }
}

class ParentFirst extends ClassLoader {
    final Path folder;

    ParentFirst(Path folder) {
        this.folder = folder;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        try {
            byte[] bytes = Files.readAllBytes(folder.resolve(name + ".class"));
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }
}

class ChildFirst extends ParentFirst {
    ChildFirst(Path folder) {
        super(folder);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null) {
            return loaded;
        }
        return Files.exists(folder.resolve(name + ".class")) ? findClass(name) : super.loadClass(name, resolve);
    }
}
