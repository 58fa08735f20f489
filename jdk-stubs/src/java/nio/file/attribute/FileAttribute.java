package java.nio.file.attribute;

/** An attribute to make a file with. The methods that take some accept none. */
public interface FileAttribute<T> {
    String name();
    T value();
}
