import java.io.IOException;
import java.io.InputStream;

public class Main {
    public static void main(String[] args) throws Exception {
        Class<?> secret = new DecryptingLoader().loadResolved("Secret");
        System.out.println("loaded, and not yet linked");
        ((Runnable) secret.getConstructor().newInstance()).run();
    }
}

class DecryptingLoader extends ClassLoader {
    Class<?> loadResolved(String name) throws ClassNotFoundException {
        return loadClass(name, true);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        try (InputStream file = getResourceAsStream(name + ".locked")) {
            if (file == null) {
                throw new ClassNotFoundException(name);
            }
            byte[] bytes = Cipher.flip(file.readAllBytes());
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }
}
