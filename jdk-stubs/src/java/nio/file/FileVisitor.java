package java.nio.file;

import java.io.IOException;
import java.nio.file.attribute.BasicFileAttributes;

/** Is shown each file and folder of a tree. */
public interface FileVisitor<T> {
    FileVisitResult preVisitDirectory(T folder, BasicFileAttributes attributes) throws IOException;
    FileVisitResult visitFile(T file, BasicFileAttributes attributes) throws IOException;
    FileVisitResult visitFileFailed(T file, IOException failure) throws IOException;
    FileVisitResult postVisitDirectory(T folder, IOException failure) throws IOException;
}
