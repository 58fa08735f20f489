package java.nio.file;

import java.io.Closeable;
import java.io.IOException;

/** The entries of a folder. */
public interface DirectoryStream<T> extends Closeable, Iterable<T> {
    @FunctionalInterface
    interface Filter<T> {
        boolean accept(T entry) throws IOException;
    }
}
