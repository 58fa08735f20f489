import java.io.IOException;
import java.io.InputStream;

public class Main {
    public static void main(String[] args) throws Exception {
        Class<?> copy = new CopyLoader().copy("Point");
        System.out.println("same name:  " + copy.getName().equals(Point.class.getName()));
        System.out.println("same class: " + (copy == Point.class));
        try {
            Point point = (Point) copy.getConstructor().newInstance();
            System.out.println(point);
        } catch (ClassCastException e) {
            System.out.println("a Point is not a Point");
        }
    }
}

class CopyLoader extends ClassLoader {
    Class<?> copy(String name) throws IOException {
        try (InputStream file = getResourceAsStream(name + ".class")) {
            byte[] bytes = file.readAllBytes();
            return defineClass(name, bytes, 0, bytes.length);
        }
    }
}
