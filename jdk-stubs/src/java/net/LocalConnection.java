package java.net;

import cortado.internal.Natives;
import cortado.internal.PercentCoding;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** The content of a file, of an entry in a jar, or of a file in the library's archive. */
final class LocalConnection extends URLConnection {
    private byte[] content;

    LocalConnection(URL url) { super(url); }

    public void connect() throws IOException {
        if (connected) return;
        String path = url.getPath();
        content = switch (url.getProtocol()) {
            case "file" -> readFile(new File(PercentCoding.decode(path)));
            case "jar" -> readEntry(new URL(path.substring(0, path.indexOf("!/"))),
                    PercentCoding.decode(path.substring(path.indexOf("!/") + 2)));
            default -> Natives.readBootResource(PercentCoding.decode(path.substring(path.indexOf('/', 1) + 1)));
        };
        if (content == null) throw new FileNotFoundException(url.toString());
        connected = true;
    }

    private static byte[] readFile(File file) throws IOException {
        if (file.list() != null) {
            StringBuilder listing = new StringBuilder();
            for (String name : new TreeSet<>(List.of(file.list()))) listing.append(name).append('\n');
            return listing.toString().getBytes();
        }
        try (InputStream in = new FileInputStream(file)) {
            return in.readAllBytes();
        }
    }

    private static byte[] readEntry(URL jar, String name) throws IOException {
        String path = jar.getProtocol().equals("file") ? PercentCoding.decode(jar.getPath()) : Downloads.copyOf(jar);
        path = new File(path).getPath();
        if (!new File(path).isFile()) throw new NoSuchFileException(path);
        byte[] bytes = Natives.readEntry(path, name);
        if (bytes == null) throw new FileNotFoundException("JAR entry " + name + " not found in jar file " + path);
        return bytes;
    }

    public InputStream getInputStream() throws IOException {
        connect();
        return new BufferedInputStream(new ByteArrayInputStream(content));
    }

    public String getHeaderField(String name) {
        try {
            connect();
            return name.equalsIgnoreCase("content-length") ? Integer.toString(content.length) : null;
        } catch (IOException e) {
            return null;
        }
    }

    /** Remote jars, each fetched once into a temporary file. */
    private static final class Downloads {
        private static final Map<URL, File> COPIES = new HashMap<>();

        static synchronized String copyOf(URL jar) throws IOException {
            if (!COPIES.containsKey(jar)) {
                try (InputStream in = jar.openStream()) {
                    File copy = Files.createTempFile("jar_cache", null).toFile();
                    copy.deleteOnExit();
                    Files.write(copy.toPath(), in.readAllBytes());
                    COPIES.put(jar, copy);
                }
            }
            return COPIES.get(jar).getPath();
        }
    }
}
