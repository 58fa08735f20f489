import java.io.BufferedInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Objects;

public class Main {
    public static void main(String[] args) throws Exception {
        ClassLoader app = ClassLoader.getSystemClassLoader(), platform = app.getParent();
        compare("in", System.in, new BufferedInputStream(new FileInputStream(FileDescriptor.in)));
        compare("out", System.out, new PrintStream(new FileOutputStream(FileDescriptor.out)));
        compare("err", System.err, new PrintStream(new FileOutputStream(FileDescriptor.err)));
        compare("platform", platform, new ClassLoader("platform", null) {});
        compare("app", app, new ClassLoader("app", platform) {});
        compare("thread", Thread.currentThread(), new Thread("main"));
    }

    /** Prints the fields that differ. */
    static void compare(String path, Object first, Object constructed) throws Exception {
        for (Class<?> type = constructed.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (Modifier.isStatic(field.getModifiers())) continue;
                field.setAccessible(true);
                Object one = field.get(first), other = field.get(constructed);
                String name = path + "." + field.getName();
                if (Objects.equals(one, other) || one instanceof byte[] a && Arrays.equals(a, (byte[]) other)) continue;
                if (one instanceof FileInputStream || one instanceof FileOutputStream) compare(name, one, other);
                else System.out.println(name + " = " + one);
            }
        }
    }
}
