package java.util.function;

/** An action on an object and a double. */
@FunctionalInterface
public interface ObjDoubleConsumer<T> {
    void accept(T object, double value);
}
