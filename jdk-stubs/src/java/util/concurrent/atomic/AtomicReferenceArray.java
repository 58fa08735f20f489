package java.util.concurrent.atomic;

import cortado.internal.SerializableOnJdk;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** An array of references, each changed in indivisible steps. */
@SuppressWarnings({"serial", "exports"})
public class AtomicReferenceArray<E> implements SerializableOnJdk {
    private final List<AtomicReference<E>> cells = new ArrayList<>();

    public AtomicReferenceArray(int length) {
        if (length < 0) throw new NegativeArraySizeException(Integer.toString(length));
        while (cells.size() < length) cells.add(new AtomicReference<>());
    }

    public AtomicReferenceArray(E[] values) {
        for (E value : values) cells.add(new AtomicReference<>(value));
    }

    public final int length() { return cells.size(); }
    public final E get(int index) { return cell(index).get(); }
    public final void set(int index, E value) { cell(index).set(value); }

    public final boolean compareAndSet(int index, E expected, E next) {
        return cell(index).compareAndSet(expected, next);
    }

    public final E getAndSet(int index, E next) { return cell(index).getAndSet(next); }
    public final E getAndUpdate(int index, UnaryOperator<E> function) { return cell(index).getAndUpdate(function); }
    public final E updateAndGet(int index, UnaryOperator<E> function) { return cell(index).updateAndGet(function); }
    public String toString() { return cells.toString(); }

    private AtomicReference<E> cell(int index) {
        if (index >= 0 && index < length()) return cells.get(index);
        throw new ArrayIndexOutOfBoundsException("Index " + index + " out of bounds for length " + length());
    }
}
