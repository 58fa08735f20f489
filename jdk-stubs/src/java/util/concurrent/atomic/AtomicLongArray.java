package java.util.concurrent.atomic;

import cortado.internal.SerializableOnJdk;
import java.util.Arrays;
import java.util.function.LongUnaryOperator;

/** An array of longs, each changed in indivisible steps. */
@SuppressWarnings({"serial", "exports"})
public class AtomicLongArray implements SerializableOnJdk {
    private final AtomicLong[] cells;

    public AtomicLongArray(int length) { this(new long[length]); }

    public AtomicLongArray(long[] values) {
        cells = new AtomicLong[values.length];
        for (int i = 0; i < cells.length; i++) cells[i] = new AtomicLong(values[i]);
    }

    public final int length() { return cells.length; }
    public final long get(int index) { return cells[index].get(); }
    public final void set(int index, long value) { cells[index].set(value); }

    public final boolean compareAndSet(int index, long expected, long next) {
        return cells[index].compareAndSet(expected, next);
    }

    public final long getAndSet(int index, long next) { return cells[index].getAndSet(next); }
    public final long getAndAdd(int index, long delta) { return cells[index].getAndAdd(delta); }
    public final long addAndGet(int index, long delta) { return cells[index].addAndGet(delta); }
    public final long getAndIncrement(int index) { return getAndAdd(index, 1); }
    public final long getAndDecrement(int index) { return getAndAdd(index, -1); }
    public final long incrementAndGet(int index) { return addAndGet(index, 1); }
    public final long decrementAndGet(int index) { return addAndGet(index, -1); }

    public final long getAndUpdate(int index, LongUnaryOperator function) {
        return cells[index].getAndUpdate(function);
    }

    public final long updateAndGet(int index, LongUnaryOperator function) {
        return cells[index].updateAndGet(function);
    }

    public String toString() { return Arrays.toString(cells); }
}
