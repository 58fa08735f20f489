package java.lang;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/** A variable of which each thread has its own copy. */
@SuppressWarnings("unchecked")
public class ThreadLocal<T> {
    /** Threads find their copies by this key, which does not keep the variable alive. */
    static final class Key extends WeakReference<ThreadLocal<?>> {
        private static int count;

        private final int hash = count++;

        Key(ThreadLocal<?> variable) { super(variable); }

        public int hashCode() { return hash; }
        public boolean equals(Object other) { return this == other; }
    }

    private final Key key = new Key(this);

    public ThreadLocal() {}

    public static <S> ThreadLocal<S> withInitial(Supplier<? extends S> supplier) {
        Objects.requireNonNull(supplier);
        return new ThreadLocal<>() {
            protected S initialValue() { return supplier.get(); }
        };
    }

    protected T initialValue() { return null; }

    public T get() {
        Map<Key, Object> copies = copiesOf(Thread.currentThread());
        T value = (T) copies.get(key);
        if (value == null && !copies.containsKey(key)) {
            value = initialValue();
            store(copies, value);
        }
        return value;
    }

    public void set(T value) { store(copiesOf(Thread.currentThread()), value); }
    public void remove() { copiesOf(Thread.currentThread()).remove(key); }

    private void store(Map<Key, Object> copies, Object value) {
        int before = copies.size();
        copies.put(key, value);
        // Each time the map has doubled, the copies of dead variables go.
        if (copies.size() > before && before >= 8 && Integer.bitCount(before) == 1) {
            copies.keySet().removeIf(other -> other.get() == null);
        }
    }

    private static Map<Key, Object> copiesOf(Thread thread) {
        if (thread.locals == null) thread.locals = new HashMap<>();
        return thread.locals;
    }

    static void inherit(Thread parent, Thread child) {
        for (Key key : new ArrayList<>(parent.locals.keySet())) {
            if (key.get() instanceof InheritableThreadLocal<?> variable) {
                copiesOf(child).put(
                        key, ((InheritableThreadLocal<Object>) variable).childValue(parent.locals.get(key)));
            }
        }
    }
}
