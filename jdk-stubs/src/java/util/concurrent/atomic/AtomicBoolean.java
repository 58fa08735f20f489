package java.util.concurrent.atomic;

import java.io.Serializable;
import jdk.internal.misc.Unsafe;

/** A boolean that is changed in indivisible steps. */
public class AtomicBoolean implements Serializable {
    private static final long serialVersionUID = 4654671469794556979L;

    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final long VALUE = UNSAFE.objectFieldOffset(AtomicBoolean.class, "value");

    private volatile int value;

    public AtomicBoolean() {}
    public AtomicBoolean(boolean value) { set(value); }

    public final boolean get() { return value != 0; }
    public final void set(boolean value) { this.value = value ? 1 : 0; }
    public final void lazySet(boolean value) { set(value); }

    public final boolean compareAndSet(boolean expected, boolean next) {
        return UNSAFE.compareAndSetInt(this, VALUE, expected ? 1 : 0, next ? 1 : 0);
    }

    public final boolean getAndSet(boolean next) { return compareAndSet(!next, next) != next; }
    public String toString() { return String.valueOf(get()); }
}
