package java.util.concurrent.atomic;

import cortado.internal.SerializableOnJdk;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** An array of ints, each changed in indivisible steps. */
@SuppressWarnings({"serial", "exports"})
public class AtomicIntegerArray implements SerializableOnJdk {
    private final AtomicInteger[] cells;

    public AtomicIntegerArray(int length) { this(new int[length]); }

    public AtomicIntegerArray(int[] values) {
        cells = new AtomicInteger[values.length];
        for (int i = 0; i < cells.length; i++) cells[i] = new AtomicInteger(values[i]);
    }

    public final int length() { return cells.length; }
    public final int get(int index) { return cells[index].get(); }
    public final void set(int index, int value) { cells[index].set(value); }

    public final boolean compareAndSet(int index, int expected, int next) {
        return cells[index].compareAndSet(expected, next);
    }

    public final int getAndSet(int index, int next) { return cells[index].getAndSet(next); }
    public final int getAndAdd(int index, int delta) { return cells[index].getAndAdd(delta); }
    public final int addAndGet(int index, int delta) { return cells[index].addAndGet(delta); }
    public final int getAndIncrement(int index) { return getAndAdd(index, 1); }
    public final int getAndDecrement(int index) { return getAndAdd(index, -1); }
    public final int incrementAndGet(int index) { return addAndGet(index, 1); }
    public final int decrementAndGet(int index) { return addAndGet(index, -1); }
    public final int getAndUpdate(int index, IntUnaryOperator function) { return cells[index].getAndUpdate(function); }
    public final int updateAndGet(int index, IntUnaryOperator function) { return cells[index].updateAndGet(function); }
    public String toString() { return Arrays.toString(cells); }
}
