package java.util;

import java.util.function.IntConsumer;
import java.util.function.IntSupplier;
import java.util.function.Supplier;

/** An int that may be absent. */
public final class OptionalInt {
    private static final OptionalInt EMPTY = new OptionalInt(0);

    private final int value;

    private OptionalInt(int value) { this.value = value; }

    public static OptionalInt empty() { return EMPTY; }
    public static OptionalInt of(int value) { return new OptionalInt(value); }

    private Optional<Integer> boxed() { return isPresent() ? Optional.of(value) : Optional.empty(); }

    public boolean isPresent() { return this != EMPTY; }
    public boolean isEmpty() { return this == EMPTY; }
    public int getAsInt() { return boxed().get(); }
    public int orElse(int other) { return isPresent() ? value : other; }
    public int orElseGet(IntSupplier other) { return isPresent() ? value : other.getAsInt(); }
    public int orElseThrow() { return getAsInt(); }

    public <X extends Throwable> int orElseThrow(Supplier<? extends X> error) throws X {
        return boxed().orElseThrow(error);
    }

    public void ifPresent(IntConsumer action) { boxed().ifPresent(action::accept); }
    public void ifPresentOrElse(IntConsumer action, Runnable other) { boxed().ifPresentOrElse(action::accept, other); }
    public boolean equals(Object other) { return other instanceof OptionalInt that && boxed().equals(that.boxed()); }
    public int hashCode() { return boxed().hashCode(); }
    public String toString() { return isPresent() ? "OptionalInt[" + value + "]" : "OptionalInt.empty"; }
}
