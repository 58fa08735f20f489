import java.io.FileInputStream;
import java.io.InputStream;

public class Main extends ClassLoader {
    public static void main(String[] args) throws Exception {
        Main child = new Main();
        System.out.println("Helper is app's: " + (child.loadClass("Helper").getClassLoader() == child.getParent()));
        System.out.println("Object's loader: " + child.loadClass("java.lang.Object").getClassLoader());

        String impostor = System.getProperty("java.class.path") + "/java/lang/Object.class";
        try (InputStream file = new FileInputStream(impostor)) {
            byte[] bytes = file.readAllBytes();
            child.defineClass("java.lang.Object", bytes, 0, bytes.length);
        } catch (SecurityException refusal) {
            System.out.println(refusal);
        }
    }
}

class Helper {}
