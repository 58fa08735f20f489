package java.lang;

/** A thread-local variable whose value a new thread takes from the thread that made it. */
public class InheritableThreadLocal<T> extends ThreadLocal<T> {
    public InheritableThreadLocal() {}

    protected T childValue(T parentValue) { return parentValue; }
}
