package java.util.concurrent.atomic;

/** A sum that many threads add to. They take turns on one processor, so one cell is enough. */
public class LongAdder extends Number {
    private static final long serialVersionUID = 7249069246863182397L;

    private final AtomicLong sum = new AtomicLong();

    public LongAdder() {}

    public void add(long delta) { sum.getAndAdd(delta); }
    public void increment() { add(1); }
    public void decrement() { add(-1); }
    public long sum() { return sum.get(); }
    public void reset() { sum.set(0); }
    public long sumThenReset() { return sum.getAndSet(0); }
    public int intValue() { return (int) sum(); }
    public long longValue() { return sum(); }
    public float floatValue() { return sum(); }
    public double doubleValue() { return sum(); }
    public String toString() { return sum.toString(); }
}
