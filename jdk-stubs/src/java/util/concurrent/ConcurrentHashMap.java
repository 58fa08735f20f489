package java.util.concurrent;

import cortado.internal.MapViews;
import cortado.internal.SerializableOnJdk;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.AbstractMap;
import java.util.Collections;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * A hash table that readers walk without a lock, while writers take turns. Growing copies the nodes whose links
 * would change, so a reader of the old table still finds everything. Sizes and order are those of OpenJDK.
 */
@SuppressWarnings("unchecked")
public class ConcurrentHashMap<K, V> extends AbstractMap<K, V> implements ConcurrentMap<K, V>, Serializable {
    private static final long serialVersionUID = 7249069246763182397L;

    private static final int MAX_CAPACITY = 1 << 30;
    private static final int LONGEST_CHAIN = 8;
    private static final int SMALLEST_TABLE_FOR_LONG_CHAINS = 64;

    private static final class Node<K, V> {
        final int hash;
        final K key;
        volatile V value;
        volatile Node<K, V> next;

        Node(int hash, K key, V value, Node<K, V> next) {
            this.hash = hash;
            this.key = key;
            this.value = value;
            this.next = next;
        }
    }

    private transient Object lock = new Object();
    private transient volatile Node<K, V>[] table;
    private transient volatile int size;

    public ConcurrentHashMap() { table = newTable(16); }
    public ConcurrentHashMap(int capacity) { this(capacity, 0.75f); }
    public ConcurrentHashMap(int capacity, float loadFactor) { this(capacity, loadFactor, 1); }

    public ConcurrentHashMap(int capacity, float loadFactor, int concurrencyLevel) {
        if (capacity < 0 || !(loadFactor > 0) || concurrencyLevel <= 0) throw new IllegalArgumentException();
        table = newTable((int) (1.0 + Math.max(capacity, concurrencyLevel) / loadFactor));
    }

    public ConcurrentHashMap(Map<? extends K, ? extends V> source) {
        this(source.size());
        putAll(source);
    }

    public static <K> KeySetView<K, Boolean> newKeySet() { return new ConcurrentHashMap<K, Boolean>().keySet(true); }

    public static <K> KeySetView<K, Boolean> newKeySet(int capacity) {
        return new ConcurrentHashMap<K, Boolean>(capacity).keySet(true);
    }

    private Node<K, V>[] newTable(int wanted) {
        int capacity = 1;
        while (capacity < wanted && capacity < MAX_CAPACITY) capacity *= 2;
        return (Node<K, V>[]) new Node<?, ?>[capacity];
    }

    private static int hash(Object key) {
        int code = key.hashCode();
        return code ^ code >>> 16;
    }

    private Node<K, V> find(Object key) {
        int hash = hash(key);
        Node<K, V>[] bins = table;
        Node<K, V> node = bins[hash & bins.length - 1];
        while (node != null && (node.hash != hash || node.key != key && !key.equals(node.key))) node = node.next;
        return node;
    }

    /** Gives the key this value, or with null removes it, and returns the value it had. The caller holds the lock. */
    private V update(K key, V value) {
        int hash = hash(key);
        int index = hash & table.length - 1;
        int length = 0;
        Node<K, V> before = null;
        for (Node<K, V> node = table[index]; node != null; before = node, node = node.next, length++) {
            if (node.hash != hash || node.key != key && !key.equals(node.key)) continue;
            V old = node.value;
            if (value != null) node.value = value;
            else link(index, before, node.next, -1);
            return old;
        }
        if (value == null) return null;
        link(index, before, new Node<>(hash, key, value, null), 1);
        if (length >= LONGEST_CHAIN && table.length < SMALLEST_TABLE_FOR_LONG_CHAINS) reserve(2 * table.length);
        if (size >= threshold()) grow();
        return null;
    }

    private void link(int index, Node<K, V> before, Node<K, V> node, int growth) {
        if (before == null) table[index] = node;
        else before.next = node;
        size += growth;
    }

    private int threshold() {
        return table.length == MAX_CAPACITY ? Integer.MAX_VALUE : table.length - (table.length >> 2);
    }

    private void reserve(int entries) {
        int wanted = newTable(entries + (entries >> 1) + 1).length;
        while (threshold() < wanted) grow();
    }

    private void grow() {
        Node<K, V>[] old = table;
        Node<K, V>[] bins = newTable(2 * old.length);
        int mask = bins.length - 1;
        for (Node<K, V> first : old) {
            if (first == null) continue;
            // The longest tail that goes to one bin moves as it is.
            Node<K, V> tail = first;
            for (Node<K, V> node = first; node != null; node = node.next) {
                if ((node.hash & mask) != (tail.hash & mask)) tail = node;
            }
            bins[tail.hash & mask] = tail;
            for (Node<K, V> node = first; node != tail; node = node.next) {
                bins[node.hash & mask] = new Node<>(node.hash, node.key, node.value, bins[node.hash & mask]);
            }
        }
        table = bins;
    }

    public int size() { return size; }
    public long mappingCount() { return size; }
    public boolean containsKey(Object key) { return find(key) != null; }
    public boolean contains(Object value) { return containsValue(value); }
    public boolean containsValue(Object value) { return super.containsValue(Objects.requireNonNull(value)); }
    public V get(Object key) { return getOrDefault(key, null); }

    public V getOrDefault(Object key, V fallback) {
        Node<K, V> node = find(key);
        return node == null ? fallback : node.value;
    }

    public V put(K key, V value) {
        if (key == null || value == null) throw new NullPointerException();
        synchronized (lock) {
            return update(key, value);
        }
    }

    public void putAll(Map<? extends K, ? extends V> source) {
        synchronized (lock) {
            if (size > 0) reserve(size + source.size());
        }
        super.putAll(source);
    }

    public V remove(Object key) {
        synchronized (lock) {
            return update((K) key, null);
        }
    }

    public void clear() {
        synchronized (lock) {
            table = newTable(table.length);
            size = 0;
        }
    }

    public V putIfAbsent(K key, V value) {
        synchronized (lock) {
            V old = key == null || value == null ? null : get(key);
            return old != null ? old : put(key, value);
        }
    }

    public V replace(K key, V value) {
        synchronized (lock) {
            return value == null || containsKey(key) ? put(key, value) : null;
        }
    }

    public boolean remove(Object key, Object value) {
        synchronized (lock) {
            return value != null && value.equals(get(key)) && update((K) key, null) != null;
        }
    }

    public boolean replace(K key, V expected, V value) {
        synchronized (lock) {
            return expected.equals(get(key)) && put(key, value) != null;
        }
    }

    public V compute(K key, BiFunction<? super K, ? super V, ? extends V> function) {
        synchronized (lock) {
            V value = function.apply(key, get(key));
            update(key, value);
            return value;
        }
    }

    public V computeIfAbsent(K key, Function<? super K, ? extends V> function) {
        V present = get(key);
        return present != null ? present : compute(key, (same, old) -> old != null ? old : function.apply(key));
    }

    public V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends V> function) {
        return compute(key, (same, old) -> old == null ? null : function.apply(key, old));
    }

    public V merge(K key, V value, BiFunction<? super V, ? super V, ? extends V> function) {
        if (key == null || value == null) throw new NullPointerException();
        return compute(key, (same, old) -> old == null ? value : function.apply(old, value));
    }

    public void replaceAll(BiFunction<? super K, ? super V, ? extends V> function) {
        for (K key : keySet()) computeIfPresent(key, (same, old) -> Objects.requireNonNull(function.apply(key, old)));
    }

    public Enumeration<K> keys() { return Collections.enumeration(keySet()); }
    public Enumeration<V> elements() { return Collections.enumeration(values()); }
    public KeySetView<K, V> keySet() { return new KeySetView<>(this, null); }

    public KeySetView<K, V> keySet(V mappedValue) {
        return new KeySetView<>(this, Objects.requireNonNull(mappedValue));
    }

    public Set<Entry<K, V>> entrySet() {
        return new MapViews.Entries<>(this) {
            public Iterator<Entry<K, V>> iterator() { return new EntryIterator(); }
        };
    }

    /** The serialized form is the entries, ended by two nulls. */
    private void writeObject(ObjectOutputStream out) throws IOException {
        out.defaultWriteObject();
        for (Entry<K, V> entry : entrySet()) {
            out.writeObject(entry.getKey());
            out.writeObject(entry.getValue());
        }
        out.writeObject(null);
        out.writeObject(null);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        lock = new Object();
        table = newTable(2);
        for (K key; (key = (K) in.readObject()) != null; ) put(key, (V) in.readObject());
    }

    /** The keys. With a value to map new keys to, it can be added to. */
    @SuppressWarnings({"exports", "serial"})
    public static final class KeySetView<K, V> extends MapViews.Keys<K> implements SerializableOnJdk {
        private final ConcurrentHashMap<K, V> map;
        private final V mappedValue;

        KeySetView(ConcurrentHashMap<K, V> map, V mappedValue) {
            super(map);
            this.map = map;
            this.mappedValue = mappedValue;
        }

        public ConcurrentHashMap<K, V> getMap() { return map; }
        public V getMappedValue() { return mappedValue; }
        public boolean remove(Object key) { return map.remove(key) != null; }

        public boolean add(K key) {
            if (mappedValue == null) throw new UnsupportedOperationException();
            return map.putIfAbsent(key, mappedValue) == null;
        }
    }

    private final class EntryIterator implements Iterator<Entry<K, V>> {
        private final Node<K, V>[] bins = table;
        private int index;
        private Node<K, V> next;
        private K lastKey;

        public boolean hasNext() {
            while (next == null && index < bins.length) next = bins[index++];
            return next != null;
        }

        public Entry<K, V> next() {
            if (!hasNext()) throw new NoSuchElementException();
            Node<K, V> node = next;
            next = node.next;
            lastKey = node.key;
            return new MapViews.BaseEntry<>() {
                private V value = node.value;

                public K getKey() { return node.key; }
                public V getValue() { return value; }

                public V setValue(V replacement) {
                    V old = value;
                    put(node.key, replacement);
                    value = replacement;
                    return old;
                }
            };
        }

        public void remove() {
            if (lastKey == null) throw new IllegalStateException();
            ConcurrentHashMap.this.remove(lastKey);
            lastKey = null;
        }
    }
}
