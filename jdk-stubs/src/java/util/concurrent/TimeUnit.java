package java.util.concurrent;

/** A unit of time. Conversions truncate, and saturate where they would overflow. */
public enum TimeUnit {
    NANOSECONDS(1L),
    MICROSECONDS(1_000L),
    MILLISECONDS(1_000_000L),
    SECONDS(1_000_000_000L),
    MINUTES(60_000_000_000L),
    HOURS(3_600_000_000_000L),
    DAYS(86_400_000_000_000L);

    private final long nanos;

    TimeUnit(long nanos) { this.nanos = nanos; }

    public long convert(long amount, TimeUnit unit) {
        if (unit.nanos <= nanos) return amount / (nanos / unit.nanos);
        long factor = unit.nanos / nanos;
        if (amount > Long.MAX_VALUE / factor) return Long.MAX_VALUE;
        return amount < Long.MIN_VALUE / factor ? Long.MIN_VALUE : amount * factor;
    }

    public long toNanos(long amount) { return NANOSECONDS.convert(amount, this); }
    public long toMicros(long amount) { return MICROSECONDS.convert(amount, this); }
    public long toMillis(long amount) { return MILLISECONDS.convert(amount, this); }
    public long toSeconds(long amount) { return SECONDS.convert(amount, this); }
    public long toMinutes(long amount) { return MINUTES.convert(amount, this); }
    public long toHours(long amount) { return HOURS.convert(amount, this); }
    public long toDays(long amount) { return DAYS.convert(amount, this); }

    private int spareNanos(long amount) {
        return nanos < MILLISECONDS.nanos ? (int) (toNanos(amount) % MILLISECONDS.nanos) : 0;
    }

    public void sleep(long amount) throws InterruptedException {
        if (amount > 0) Thread.sleep(toMillis(amount), spareNanos(amount));
    }

    public void timedWait(Object monitor, long amount) throws InterruptedException {
        if (amount > 0) monitor.wait(toMillis(amount), spareNanos(amount));
    }

    public void timedJoin(Thread thread, long amount) throws InterruptedException {
        if (amount > 0) thread.join(toMillis(amount), spareNanos(amount));
    }
}
