package java.util.concurrent.atomic;

import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import jdk.internal.misc.Unsafe;

/** An int that is changed in indivisible steps. */
public class AtomicInteger extends Number {
    private static final long serialVersionUID = 6214790243416807050L;

    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final long VALUE = UNSAFE.objectFieldOffset(AtomicInteger.class, "value");

    private volatile int value;

    public AtomicInteger() {}
    public AtomicInteger(int value) { this.value = value; }

    public final int get() { return value; }
    public final void set(int value) { this.value = value; }
    public final void lazySet(int value) { this.value = value; }

    public final boolean compareAndSet(int expected, int next) {
        return UNSAFE.compareAndSetInt(this, VALUE, expected, next);
    }

    public final int getAndAdd(int delta) {
        while (true) {
            int old = value;
            if (UNSAFE.compareAndSetInt(this, VALUE, old, old + delta)) return old;
        }
    }

    private int update(IntUnaryOperator function, boolean returnsOld) {
        while (true) {
            int old = value;
            int next = function.applyAsInt(old);
            if (compareAndSet(old, next)) return returnsOld ? old : next;
        }
    }

    public final int getAndIncrement() { return getAndAdd(1); }
    public final int getAndDecrement() { return getAndAdd(-1); }
    public final int incrementAndGet() { return getAndAdd(1) + 1; }
    public final int decrementAndGet() { return getAndAdd(-1) - 1; }
    public final int addAndGet(int delta) { return getAndAdd(delta) + delta; }
    public final int getAndSet(int next) { return update(old -> next, true); }

    public final int compareAndExchange(int expected, int next) {
        return update(old -> old == expected ? next : old, true);
    }

    public final int getAndUpdate(IntUnaryOperator function) { return update(function, true); }
    public final int updateAndGet(IntUnaryOperator function) { return update(function, false); }

    public final int getAndAccumulate(int operand, IntBinaryOperator function) {
        return update(old -> function.applyAsInt(old, operand), true);
    }

    public final int accumulateAndGet(int operand, IntBinaryOperator function) {
        return update(old -> function.applyAsInt(old, operand), false);
    }

    public int intValue() { return value; }
    public long longValue() { return value; }
    public float floatValue() { return value; }
    public double doubleValue() { return value; }
    public String toString() { return String.valueOf(value); }
}
