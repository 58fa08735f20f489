package java.util.concurrent.atomic;

import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;
import jdk.internal.misc.Unsafe;

/** A long that is changed in indivisible steps. */
public class AtomicLong extends Number {
    private static final long serialVersionUID = 1927816293512124184L;

    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final long VALUE = UNSAFE.objectFieldOffset(AtomicLong.class, "value");

    private volatile long value;

    public AtomicLong() {}
    public AtomicLong(long value) { this.value = value; }

    public final long get() { return value; }
    public final void set(long value) { this.value = value; }
    public final void lazySet(long value) { this.value = value; }

    public final boolean compareAndSet(long expected, long next) {
        return UNSAFE.compareAndSetLong(this, VALUE, expected, next);
    }

    public final long getAndAdd(long delta) {
        while (true) {
            long old = value;
            if (UNSAFE.compareAndSetLong(this, VALUE, old, old + delta)) return old;
        }
    }

    private long update(LongUnaryOperator function, boolean returnsOld) {
        while (true) {
            long old = value;
            long next = function.applyAsLong(old);
            if (compareAndSet(old, next)) return returnsOld ? old : next;
        }
    }

    public final long getAndIncrement() { return getAndAdd(1); }
    public final long getAndDecrement() { return getAndAdd(-1); }
    public final long incrementAndGet() { return getAndAdd(1) + 1; }
    public final long decrementAndGet() { return getAndAdd(-1) - 1; }
    public final long addAndGet(long delta) { return getAndAdd(delta) + delta; }
    public final long getAndSet(long next) { return update(old -> next, true); }

    public final long compareAndExchange(long expected, long next) {
        return update(old -> old == expected ? next : old, true);
    }

    public final long getAndUpdate(LongUnaryOperator function) { return update(function, true); }
    public final long updateAndGet(LongUnaryOperator function) { return update(function, false); }

    public final long getAndAccumulate(long operand, LongBinaryOperator function) {
        return update(old -> function.applyAsLong(old, operand), true);
    }

    public final long accumulateAndGet(long operand, LongBinaryOperator function) {
        return update(old -> function.applyAsLong(old, operand), false);
    }

    public int intValue() { return (int) value; }
    public long longValue() { return value; }
    public float floatValue() { return value; }
    public double doubleValue() { return value; }
    public String toString() { return String.valueOf(value); }
}
