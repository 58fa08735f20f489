import java.io.InputStream;
import java.nio.charset.StandardCharsets;

/** Damages a class file in four ways, one for each stage of verification. */
public class Main extends ClassLoader {
    public static void main(String[] args) throws Exception {
        attempt("file format, a wrong magic number", "\u00ca\u00fe\u00ba\u00be", "TEA!");
        attempt("metadata, a final superclass", "Open", "Shut");
        attempt("bytecode, fadd in place of iadd", "\u001a\u001b\u0060", "\u001a\u001b\u0062");
        attempt("symbolic references, a missing method", "help", "yelp");
    }

    static void attempt(String damage, String from, String to) throws Exception {
        System.out.println("-- " + damage);
        byte[] bytes;
        try (InputStream file = Main.class.getResourceAsStream("Victim.class")) {
            String text = new String(file.readAllBytes(), StandardCharsets.ISO_8859_1);
            bytes = text.replace(from, to).getBytes(StandardCharsets.ISO_8859_1);
        }
        try {
            Class<?> victim = new Main().defineClass("Victim", bytes, 0, bytes.length);
            ((Runnable) victim.getConstructor().newInstance()).run();
        } catch (LinkageError error) {
            System.out.println(error.getClass().getName());
        }
    }
}
