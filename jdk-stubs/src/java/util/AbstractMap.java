package java.util;

import cortado.internal.MapViews;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;

/** A map in terms of its entry set. */
public abstract class AbstractMap<K, V> implements Map<K, V> {
    /** Kept, because a collection of values equals only itself. */
    Collection<V> values;

    protected AbstractMap() {}

    public abstract Set<Entry<K, V>> entrySet();

    public int size() { return entrySet().size(); }
    public boolean isEmpty() { return size() == 0; }
    public boolean containsKey(Object key) { return entryFor(key, false) != null; }
    public V get(Object key) { return valueOf(entryFor(key, false)); }
    public V remove(Object key) { return valueOf(entryFor(key, true)); }
    public V put(K key, V value) { throw new UnsupportedOperationException(); }
    public void clear() { entrySet().clear(); }
    public Set<K> keySet() { return new MapViews.Keys<>(this); }
    public Collection<V> values() { return values != null ? values : (values = new MapViews.Values<>(this)); }

    static <V> V valueOf(Entry<?, V> entry) { return entry == null ? null : entry.getValue(); }
    static <K> K keyOf(Entry<K, ?> entry) { return entry == null ? null : entry.getKey(); }

    static <K, V> Entry<K, V> snapshot(Entry<K, V> entry) {
        return entry == null ? null : new SimpleImmutableEntry<>(entry);
    }

    private Entry<K, V> entryFor(Object key, boolean remove) {
        for (Iterator<Entry<K, V>> entries = entrySet().iterator(); entries.hasNext(); ) {
            Entry<K, V> entry = entries.next();
            if (!Objects.equals(key, entry.getKey())) continue;
            entry = snapshot(entry);
            if (remove) entries.remove();
            return entry;
        }
        return null;
    }

    public boolean containsValue(Object value) {
        for (Entry<K, V> entry : entrySet()) {
            if (Objects.equals(value, entry.getValue())) return true;
        }
        return false;
    }

    public void putAll(Map<? extends K, ? extends V> source) {
        for (Entry<? extends K, ? extends V> entry : source.entrySet()) put(entry.getKey(), entry.getValue());
    }

    public boolean equals(Object other) { return MapViews.equal(this, other); }
    public int hashCode() { return MapViews.hash(this); }
    public String toString() { return MapViews.text(this); }


    protected Object clone() throws CloneNotSupportedException { return withoutViews(super.clone()); }

    private static Object withoutViews(Object twin) {
        ((AbstractMap<?, ?>) twin).values = null;
        return twin;
    }

    /** Object.clone, for the subclasses here that are Cloneable. */
    final Object shallowCopy() {
        try {
            return withoutViews(super.clone());
        } catch (CloneNotSupportedException e) {
            throw new InternalError(e);
        }
    }

    /** Writes the entries, as the serialized form of most maps has them. */
    final void writeEntries(ObjectOutputStream out) throws IOException {
        out.writeInt(size());
        for (Entry<K, V> entry : entrySet()) {
            out.writeObject(entry.getKey());
            out.writeObject(entry.getValue());
        }
    }

    @SuppressWarnings({"serial", "exports"})
    public static class SimpleEntry<K, V> extends MapViews.BaseEntry<K, V> implements Serializable {
        private static final long serialVersionUID = -8499721149061103585L;

        private final K key;
        private V value;

        public SimpleEntry(Entry<? extends K, ? extends V> entry) { this(entry.getKey(), entry.getValue()); }

        public SimpleEntry(K key, V value) {
            this.key = key;
            this.value = value;
        }

        public K getKey() { return key; }
        public V getValue() { return value; }

        public V setValue(V value) {
            V old = this.value;
            this.value = value;
            return old;
        }
    }

    @SuppressWarnings({"serial", "exports"})
    public static class SimpleImmutableEntry<K, V> extends MapViews.BaseEntry<K, V> implements Serializable {
        private static final long serialVersionUID = 7138329143949025153L;

        private final K key;
        private final V value;

        public SimpleImmutableEntry(Entry<? extends K, ? extends V> entry) { this(entry.getKey(), entry.getValue()); }

        public SimpleImmutableEntry(K key, V value) {
            this.key = key;
            this.value = value;
        }

        public K getKey() { return key; }
        public V getValue() { return value; }
        public V setValue(V value) { throw new UnsupportedOperationException(); }
    }
}
