package java.lang;

/** The root of the class hierarchy. */
public class Object {
    public Object() {}

    public final native Class<?> getClass();
    public native int hashCode();
    public boolean equals(Object other) { return this == other; }
    protected native Object clone() throws CloneNotSupportedException;
    public String toString() { return getClass().getName() + "@" + Integer.toHexString(hashCode()); }

    public final native void notify();
    public final native void notifyAll();
    public final void wait() throws InterruptedException { wait0(0); }

    public final void wait(long millis) throws InterruptedException {
        if (millis < 0) throw new IllegalArgumentException("timeout value is negative");
        wait0(millis);
    }

    public final void wait(long millis, int nanos) throws InterruptedException {
        if (millis < 0) throw new IllegalArgumentException("timeoutMillis value is negative");
        if (nanos < 0 || nanos > 999_999) throw new IllegalArgumentException("nanosecond timeout value out of range");
        wait0(nanos > 0 && millis < Long.MAX_VALUE ? millis + 1 : millis);
    }

    private native void wait0(long millis) throws InterruptedException;

    protected void finalize() throws Throwable {}
}
