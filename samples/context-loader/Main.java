import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.sql.Driver;
import java.util.ServiceLoader;

public class Main {
    public static void main(String[] args) throws Exception {
        System.out.println("a driver in sight: " + ServiceLoader.load(Driver.class).iterator().hasNext());

        URL folder = new File(System.getProperty("java.class.path"), "driver").toURI().toURL();
        ClassLoader application = new URLClassLoader(new URL[] {folder});
        Thread.currentThread().setContextClassLoader(application);

        ((Runnable) application.loadClass("Application").getConstructor().newInstance()).run();
    }
}
