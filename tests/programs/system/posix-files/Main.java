import java.nio.file.*;
import java.nio.file.attribute.*;

public class Main {
    public static void main(String[] args) throws Exception {
        Path file = Files.writeString(Files.createDirectories(Path.of("a/b")).resolve("file"), "some text");
        Path link = Files.createSymbolicLink(Path.of("a/link"), Path.of("b/file"));
        System.out.println(Files.readSymbolicLink(link) + " " + Files.isSameFile(link, file));
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-----"));
        Path copy = Files.copy(file, Path.of("a/copy"), StandardCopyOption.COPY_ATTRIBUTES);
        PosixFileAttributes attributes = Files.readAttributes(copy, PosixFileAttributes.class);
        System.out.println(PosixFilePermissions.toString(attributes.permissions()));
        System.out.println(attributes.owner().equals(Files.getOwner(file)));
        try (WatchService watcher = FileSystems.getDefault().newWatchService()) {
            Path.of("a").register(watcher, StandardWatchEventKinds.ENTRY_CREATE);
            Files.move(file, Path.of("a/moved"));
            System.out.println(watcher.take().pollEvents().get(0).context());
        }
    }
}
