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
        Files.setLastModifiedTime(file, FileTime.fromMillis(1_234_567_890_123L));
        Path copy = Files.copy(file, Path.of("a/copy"), StandardCopyOption.COPY_ATTRIBUTES);
        System.out.println(Files.getLastModifiedTime(copy) + " " + Files.readString(copy) + " " + Files.isSameFile(copy, file));
        Path other = Files.createLink(Path.of("a/other"), file);
        System.out.println(Files.isSameFile(other, file) + " " + Files.isWritable(other) + " " + Files.isReadable(other));
        System.out.println(other.toRealPath().equals(other.toAbsolutePath()) + " " + Files.probeContentType(Path.of("a.html")));
        Files.delete(Files.createTempFile("scratch", null));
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

        try (FileChannel channel = FileChannel.open(copy, APPEND); FileChannel reader = FileChannel.open(copy)) {
            channel.write(ByteBuffer.wrap("!".getBytes()));
            ByteBuffer[] parts = {ByteBuffer.allocate(2), ByteBuffer.allocate(3)};
            System.out.println(reader.read(ByteBuffer.allocate(9), 7) + " " + reader.read(parts) + " " + parts[1].get(0));
        }
        System.out.println(Files.exists(Files.move(other, Path.of("a/moved"))) + " " + Files.exists(other));
        try (FileSystem zip = FileSystems.newFileSystem(Path.of("a.zip"), Map.of("create", "true"))) {
            Files.copy(copy, zip.getPath("inside"));
        }
        try (FileSystem zip = FileSystems.newFileSystem(Path.of("a.zip"))) {
            System.out.println(Files.readString(zip.getPath("inside")));
        }
    }
}
