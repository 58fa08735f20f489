package java.util.concurrent.atomic;

import java.io.Serializable;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import jdk.internal.misc.Unsafe;

/** A reference that is changed in indivisible steps. */
public class AtomicReference<V> implements Serializable {
    private static final long serialVersionUID = -1848883965231344442L;

    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final long VALUE = UNSAFE.objectFieldOffset(AtomicReference.class, "value");

    @SuppressWarnings("serial")
    private volatile V value;

    public AtomicReference() {}
    public AtomicReference(V value) { this.value = value; }

    public final V get() { return value; }
    public final void set(V value) { this.value = value; }
    public final void lazySet(V value) { this.value = value; }

    public final boolean compareAndSet(V expected, V next) {
        return UNSAFE.compareAndSetReference(this, VALUE, expected, next);
    }

    private V update(UnaryOperator<V> function, boolean returnsOld) {
        while (true) {
            V old = value;
            V next = function.apply(old);
            if (compareAndSet(old, next)) return returnsOld ? old : next;
        }
    }

    public final V getAndSet(V next) { return update(old -> next, true); }
    public final V compareAndExchange(V expected, V next) { return update(old -> old == expected ? next : old, true); }
    public final V getAndUpdate(UnaryOperator<V> function) { return update(function, true); }
    public final V updateAndGet(UnaryOperator<V> function) { return update(function, false); }

    public final V getAndAccumulate(V operand, BinaryOperator<V> function) {
        return update(old -> function.apply(old, operand), true);
    }

    public final V accumulateAndGet(V operand, BinaryOperator<V> function) {
        return update(old -> function.apply(old, operand), false);
    }

    public String toString() { return String.valueOf(value); }
}
