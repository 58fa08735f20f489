import java.io.IOException;
import java.io.OutputStream;
import java.io.Reader;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Properties;
import java.util.TreeSet;

public class Settings {
    public static void main(String[] args) throws IOException {
        Path file = Files.createDirectories(Path.of("app/conf")).resolve("app.properties");
        Files.writeString(file, "! comment\r\n\r\n  name = 咖啡 \r\nlist=a,\\\r\n   b\r\npath:C\\:\\\\tmp\r\nflag");
        Properties defaults = new Properties();
        defaults.setProperty("port", "80");
        Properties settings = new Properties(defaults);
        try (Reader in = Files.newBufferedReader(file)) {
            settings.load(in);
        }
        for (String key : settings.stringPropertyNames())
            System.out.println(key + " is [" + settings.getProperty(key) + "]");
        try (OutputStream out = Files.newOutputStream(file)) {
            settings.store(out, null);
        }
        List<String> lines = Files.readAllLines(file);
        System.out.println(new TreeSet<>(lines.subList(1, lines.size())));
        Files.walkFileTree(Path.of("app"), new SimpleFileVisitor<>() {
            public FileVisitResult visitFile(Path path, BasicFileAttributes attributes) throws IOException {
                System.out.println(path + " " + attributes.isRegularFile() + " " + Files.deleteIfExists(path));
                return FileVisitResult.CONTINUE;
            }
            public FileVisitResult postVisitDirectory(Path folder, IOException failure) throws IOException {
                System.out.println(folder + " " + Files.deleteIfExists(folder));
                return FileVisitResult.CONTINUE;
            }
        });
    }
}
