package java.util;

import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.function.Supplier;

/** A map whose entries go when nothing else refers to their keys. */
@SuppressWarnings("unchecked")
public class WeakHashMap<K, V> extends WrappedKeyMap<K, V> {
    private static final class WeakKey<K> extends WeakReference<K> implements Supplier<K> {
        final int hash;
        final boolean isNull;

        WeakKey(K key, ReferenceQueue<Object> queue) {
            super(key, queue);
            hash = Objects.hashCode(key);
            isNull = key == null;
        }

        public int hashCode() { return hash; }

        public boolean equals(Object other) {
            if (!(other instanceof WeakKey<?> that)) return false;
            K key = get();
            return this == that || (key != null ? key.equals(that.get()) : isNull && that.isNull);
        }
    }

    private final ReferenceQueue<Object> cleared = new ReferenceQueue<>();

    public WeakHashMap() {}
    public WeakHashMap(int capacity) { this(capacity, 0.75f); }
    public WeakHashMap(Map<? extends K, ? extends V> source) { putAll(source); }

    public WeakHashMap(int capacity, float loadFactor) {
        if (capacity < 0) throw new IllegalArgumentException("Illegal Initial Capacity: " + capacity);
        if (!(loadFactor > 0)) throw new IllegalArgumentException("Illegal Load factor: " + loadFactor);
    }

    Supplier<K> wrap(Object key, boolean stored) { return new WeakKey<>((K) key, stored ? cleared : null); }
    boolean isGone(Supplier<K> wrapper, K key) { return key == null && !((WeakKey<K>) wrapper).isNull; }

    Map<Supplier<K>, V> table() {
        Map<Supplier<K>, V> table = super.table();
        for (Object dead; (dead = cleared.poll()) != null; ) table.remove(dead);
        return table;
    }
}
