package java.util;

import java.util.function.DoubleConsumer;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;

/** A double that may be absent. */
public final class OptionalDouble {
    private static final OptionalDouble EMPTY = new OptionalDouble(0);

    private final double value;

    private OptionalDouble(double value) { this.value = value; }

    public static OptionalDouble empty() { return EMPTY; }
    public static OptionalDouble of(double value) { return new OptionalDouble(value); }

    private Optional<Double> boxed() { return isPresent() ? Optional.of(value) : Optional.empty(); }

    public boolean isPresent() { return this != EMPTY; }
    public boolean isEmpty() { return this == EMPTY; }
    public double getAsDouble() { return boxed().get(); }
    public double orElse(double other) { return isPresent() ? value : other; }
    public double orElseGet(DoubleSupplier other) { return isPresent() ? value : other.getAsDouble(); }
    public double orElseThrow() { return getAsDouble(); }

    public <X extends Throwable> double orElseThrow(Supplier<? extends X> error) throws X {
        return boxed().orElseThrow(error);
    }

    public void ifPresent(DoubleConsumer action) { boxed().ifPresent(action::accept); }

    public void ifPresentOrElse(DoubleConsumer action, Runnable other) {
        boxed().ifPresentOrElse(action::accept, other);
    }

    public boolean equals(Object other) { return other instanceof OptionalDouble that && boxed().equals(that.boxed()); }
    public int hashCode() { return boxed().hashCode(); }
    public String toString() { return isPresent() ? "OptionalDouble[" + value + "]" : "OptionalDouble.empty"; }
}
