package java.util;

import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** A long that may be absent. */
public final class OptionalLong {
    private static final OptionalLong EMPTY = new OptionalLong(0);

    private final long value;

    private OptionalLong(long value) { this.value = value; }

    public static OptionalLong empty() { return EMPTY; }
    public static OptionalLong of(long value) { return new OptionalLong(value); }

    private Optional<Long> boxed() { return isPresent() ? Optional.of(value) : Optional.empty(); }

    public boolean isPresent() { return this != EMPTY; }
    public boolean isEmpty() { return this == EMPTY; }
    public long getAsLong() { return boxed().get(); }
    public long orElse(long other) { return isPresent() ? value : other; }
    public long orElseGet(LongSupplier other) { return isPresent() ? value : other.getAsLong(); }
    public long orElseThrow() { return getAsLong(); }

    public <X extends Throwable> long orElseThrow(Supplier<? extends X> error) throws X {
        return boxed().orElseThrow(error);
    }

    public void ifPresent(LongConsumer action) { boxed().ifPresent(action::accept); }
    public void ifPresentOrElse(LongConsumer action, Runnable other) { boxed().ifPresentOrElse(action::accept, other); }
    public boolean equals(Object other) { return other instanceof OptionalLong that && boxed().equals(that.boxed()); }
    public int hashCode() { return boxed().hashCode(); }
    public String toString() { return isPresent() ? "OptionalLong[" + value + "]" : "OptionalLong.empty"; }
}
