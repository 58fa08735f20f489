import static java.nio.file.StandardOpenOption.*;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.*;
import java.nio.file.attribute.*;
import java.util.Map;
import java.util.stream.Stream;

public class Main {
    public static void main(String[] args) throws Exception {
        Path file = Files.writeString(Files.createDirectories(Path.of("a/b")).resolve("file"), "some text");
        Path link = Files.createSymbolicLink(Path.of("a/link"), Path.of("b/file"));
        System.out.println(Files.readSymbolicLink(link) + " " + Files.isSameFile(link, file));
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-----"));
        Files.setLastModifiedTime(file, FileTime.fromMillis(1_234_567_890_123L));
        Path copy = Files.copy(file, Path.of("a/copy"), StandardCopyOption.COPY_ATTRIBUTES);
        PosixFileAttributes attributes = Files.readAttributes(copy, PosixFileAttributes.class);
        System.out.println(PosixFilePermissions.toString(attributes.permissions()) + " " + attributes.lastModifiedTime());
        System.out.println(attributes.owner().equals(Files.getOwner(file)) + " " + Files.readString(copy));
        System.out.println(Files.getFileStore(file).getTotalSpace() > 0);
        try (Stream<Path> all = Files.walk(Path.of("a"))) {
            System.out.println(all.sorted().toList());
        }
        for (String name : new String[] {"a", "missing", "a/copy/x"}) {
            try {
                Files.delete(Path.of(name));
            } catch (IOException e) {
                System.out.println(e);
            }
        }

        try (FileChannel channel = FileChannel.open(file, READ, WRITE); FileLock lock = channel.lock()) {
            MappedByteBuffer mapped = channel.map(FileChannel.MapMode.READ_WRITE, 5, 4);
            mapped.put((byte) 'n');
            mapped.load().force();
            channel.position(9).write(new ByteBuffer[] {ByteBuffer.wrap(" a".getBytes()), ByteBuffer.wrap("b".getBytes())});
            try (FileChannel target = FileChannel.open(copy, WRITE, TRUNCATE_EXISTING)) {
                System.out.println(lock.isValid() + " " + channel.transferTo(0, 99, target) + " " + Files.readString(copy));
            }
        }

        try (WatchService watcher = FileSystems.getDefault().newWatchService()) {
            Path.of("a").register(watcher, StandardWatchEventKinds.ENTRY_CREATE);
            Files.move(file, Path.of("a/moved"));
            System.out.println(watcher.take().pollEvents().get(0).context());
        }
        try (FileSystem zip = FileSystems.newFileSystem(Path.of("a.zip"), Map.of("create", "true"))) {
            Files.copy(copy, zip.getPath("inside"));
        }
        try (FileSystem zip = FileSystems.newFileSystem(Path.of("a.zip"))) {
            System.out.println(Files.readString(zip.getPath("inside")));
        }
    }
}
