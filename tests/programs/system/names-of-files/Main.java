import java.io.BufferedWriter;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;

public class Main {
    static final String[] NAMES = {
        "", "a", "a/b", "A\\B", "a//b/", "/", "/a", "\\a\\b", "C:", "C:a", "c:/", "C:\\a\\..\\b", "C:/a/b/", "/C:/a", "D:\\a",
        "//host/share", "\\\\host\\share\\a", "../a/./b", "/../a", "a?b", "a /b", "作业/一.txt"
    };

    public static void main(String[] args) throws Exception {
        for (String key : List.of("file.separator", "path.separator", "line.separator")) show(key, System.getProperty(key));
        System.out.println(System.getProperty("os.name").split(" ")[0] + " " + File.separator + File.pathSeparator);
        System.out.println(new File(System.getProperty("java.io.tmpdir")).isDirectory());
        System.out.println(System.getenv("pAtH") != null);
        lineEnds();
        for (String name : NAMES) {
            File file = new File(name);
            System.out.println("File " + name + ": " + file + " | " + file.getParent() + " | " + file.getName() + " | "
                    + file.isAbsolute() + " | " + new File(file, "x") + " | " + new File("p", name + "x") + " | " + file.hashCode()
                    + " | " + file.equals(new File("a/b")));
            System.out.println("Path " + name + ": " + attempt(() -> {
                Path path = Path.of(name);
                return path + " | " + path.getRoot() + " | " + path.getParent() + " | " + path.getFileName() + " | "
                        + path.getNameCount() + " | " + path.isAbsolute() + " | " + path.normalize();
            }));
        }
        String[] pairs = {"", "a", "A/b", "/a", "C:a", "C:/a", "c:/A/b", "D:/", "//host/share/a"};
        for (String one : pairs) {
            for (String other : pairs) {
                Path first = Path.of(one);
                Path second = Path.of(other);
                System.out.println(one + " and " + other + ": " + first.resolve(second) + " | " + first.startsWith(second)
                        + " | " + first.endsWith(second) + " | " + attempt(() -> first.relativize(second)));
            }
        }
        System.out.println(new File(URI.create("file:/C:/a%20b/c")));
        File here = new File("一 二.txt").getAbsoluteFile();
        System.out.println(new File(here.toURI()).equals(here) + " " + Path.of(here.toPath().toUri()).equals(here.toPath()));
        System.out.println(here.toURI().toString().startsWith("file:/") + " " + here.toURI().toString().contains("\\"));
        files();
    }

    static void lineEnds() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        PrintStream stream = new PrintStream(bytes);
        stream.println("a");
        stream.println();
        stream.printf("%n");
        show("PrintStream", bytes.toString());
        StringWriter text = new StringWriter();
        new PrintWriter(text).println(1);
        try (BufferedWriter writer = new BufferedWriter(text)) {
            writer.newLine();
        }
        show("writers", text.toString());
        show("Files", Files.readString(Files.write(Path.of("lines.txt"), List.of("a", "b"))));
    }

    static void files() throws Exception {
        File file = new File("Mixed.txt");
        new FileOutputStream(file).close();
        System.out.println("another case: " + new File("MIXED.TXT").exists());
        System.out.println("rename over a file: " + new File("lines.txt").renameTo(file));
        try (FileInputStream open = new FileInputStream(file)) {
            System.out.println("delete while open: " + file.delete() + " " + open.available());
        }
        new File("folder").mkdir();
        for (String name : List.of("absent", "folder", "absent/a")) {
            System.out.println(attempt(() -> new FileInputStream(name)).replaceAll(" \\(.*", ""));
            System.out.println(attempt(() -> Files.readAllBytes(Path.of(name))));
        }
    }

    static String attempt(Callable<Object> action) {
        try {
            return String.valueOf(action.call());
        } catch (InvalidPathException e) {
            return "invalid, " + e.getMessage();
        } catch (Exception e) {
            return e.toString();
        }
    }

    static void show(String what, String text) {
        System.out.println(what + ": " + text.replace("\r", "<CR>").replace("\n", "<LF>"));
    }
}
