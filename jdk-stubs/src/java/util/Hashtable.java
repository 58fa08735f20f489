package java.util;

import cortado.internal.MapViews;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.StreamCorruptedException;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;

/** A synchronized hash table without nulls. Its sizes and its order, from the last bin down, are those of OpenJDK. */
@SuppressWarnings("unchecked")
public class Hashtable<K, V> extends Dictionary<K, V> implements Map<K, V>, Cloneable, Serializable {
    private static final long serialVersionUID = 1421746759512286392L;

    private transient HashMap.Node<K, V>[] table;
    private transient int count;
    private transient int modCount;
    private int threshold;
    private float loadFactor;

    public Hashtable() { this(11); }
    public Hashtable(int capacity) { this(capacity, 0.75f); }

    public Hashtable(int capacity, float loadFactor) {
        if (capacity < 0) throw new IllegalArgumentException("Illegal Capacity: " + capacity);
        if (!(loadFactor > 0)) throw new IllegalArgumentException("Illegal Load: " + loadFactor);
        this.loadFactor = loadFactor;
        allocate(Math.max(capacity, 1));
    }

    public Hashtable(Map<? extends K, ? extends V> source) {
        this(Math.max(2 * source.size(), 11));
        putAll(source);
    }

    private void allocate(int capacity) {
        table = (HashMap.Node<K, V>[]) new HashMap.Node<?, ?>[capacity];
        threshold = (int) (capacity * loadFactor);
    }

    private int indexOf(int hash) { return (hash & Integer.MAX_VALUE) % table.length; }

    private HashMap.Node<K, V> find(Object key) {
        int hash = key.hashCode();
        HashMap.Node<K, V> node = table[indexOf(hash)];
        while (node != null && (node.hash != hash || !node.key.equals(key))) node = node.next;
        return node;
    }

    private void prepend(HashMap.Node<K, V> node) {
        int index = indexOf(node.hash);
        node.next = table[index];
        table[index] = node;
    }

    private void insert(K key, V value) {
        if (count >= threshold) rehash();
        HashMap.Node<K, V> node = new HashMap.Node<>();
        node.hash = key.hashCode();
        node.key = key;
        node.value = value;
        prepend(node);
        count++;
        modCount++;
    }

    protected void rehash() {
        HashMap.Node<K, V>[] old = table;
        allocate(2 * old.length + 1);
        for (int i = old.length - 1; i >= 0; i--) {
            for (HashMap.Node<K, V> node = old[i], next; node != null; node = next) {
                next = node.next;
                prepend(node);
            }
        }
    }

    public synchronized int size() { return count; }
    public boolean isEmpty() { return size() == 0; }
    public synchronized boolean containsKey(Object key) { return get(key) != null; }
    public boolean containsValue(Object value) { return contains(value); }

    public synchronized boolean contains(Object value) {
        return new ArrayList<>(values()).contains(Objects.requireNonNull(value));
    }

    public synchronized V get(Object key) {
        HashMap.Node<K, V> node = find(key);
        return node == null ? null : node.value;
    }

    public synchronized V put(K key, V value) {
        if (value == null) throw new NullPointerException();
        HashMap.Node<K, V> node = find(key);
        if (node != null) return node.setValue(value);
        insert(key, value);
        return null;
    }

    public synchronized V remove(Object key) {
        HashMap.Node<K, V> node = find(key);
        if (node == null) return null;
        int index = indexOf(node.hash);
        if (table[index] == node) table[index] = node.next;
        for (HashMap.Node<K, V> before = table[index]; before != null; before = before.next) {
            if (before.next == node) before.next = node.next;
        }
        count--;
        modCount++;
        return node.value;
    }

    public synchronized void putAll(Map<? extends K, ? extends V> source) {
        for (Entry<? extends K, ? extends V> entry : source.entrySet()) put(entry.getKey(), entry.getValue());
    }

    public synchronized void clear() {
        allocate(table.length);
        count = 0;
        modCount++;
    }

    public synchronized V putIfAbsent(K key, V value) { return Map.super.putIfAbsent(key, value); }
    public synchronized boolean remove(Object key, Object value) { return Map.super.remove(key, value); }
    public synchronized V replace(K key, V value) { return Map.super.replace(key, value); }
    public synchronized boolean replace(K key, V old, V value) { return Map.super.replace(key, old, value); }

    public synchronized V computeIfAbsent(K key, Function<? super K, ? extends V> function) {
        return Map.super.computeIfAbsent(key, function);
    }

    public synchronized V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends V> function) {
        return Map.super.computeIfPresent(key, function);
    }

    public synchronized V compute(K key, BiFunction<? super K, ? super V, ? extends V> function) {
        return Map.super.compute(key, function);
    }

    public synchronized V merge(K key, V value, BiFunction<? super V, ? super V, ? extends V> function) {
        return Map.super.merge(key, value, function);
    }

    /** Unlike the iterators, this goes from the first bin up. */
    public synchronized void forEach(BiConsumer<? super K, ? super V> action) {
        int expectedCount = modCount;
        for (HashMap.Node<K, V> node : table) {
            for (; node != null; node = node.next) {
                action.accept(node.key, node.value);
                if (modCount != expectedCount) throw new ConcurrentModificationException();
            }
        }
    }

    public synchronized Enumeration<K> keys() { return Collections.enumeration(new ArrayList<>(keySet())); }
    public synchronized Enumeration<V> elements() { return Collections.enumeration(new ArrayList<>(values())); }
    public Set<K> keySet() { return new MapViews.Keys<>(this); }
    public Collection<V> values() { return new MapViews.Values<>(this); }

    public Set<Entry<K, V>> entrySet() {
        return new MapViews.Entries<>(this) {
            public Iterator<Entry<K, V>> iterator() { return new EntryIterator(); }
        };
    }

    public synchronized boolean equals(Object other) { return MapViews.equal(this, other); }
    public synchronized int hashCode() { return MapViews.hash(this); }
    public synchronized String toString() { return MapViews.text(this); }

    public synchronized Object clone() {
        try {
            Hashtable<K, V> twin = (Hashtable<K, V>) super.clone();
            twin.allocate(table.length);
            twin.count = 0;
            for (HashMap.Node<K, V> node : nodesLastFirst()) twin.insert(node.key, node.value);
            return twin;
        } catch (CloneNotSupportedException e) {
            throw new InternalError(e);
        }
    }

    /** Prepending these rebuilds each bin in its order. */
    private Deque<HashMap.Node<K, V>> nodesLastFirst() {
        Deque<HashMap.Node<K, V>> nodes = new ArrayDeque<>();
        for (HashMap.Node<K, V> node : table) {
            for (; node != null; node = node.next) nodes.push(node);
        }
        return nodes;
    }

    private synchronized void writeObject(ObjectOutputStream out) throws IOException {
        out.defaultWriteObject();
        out.writeInt(table.length);
        out.writeInt(size());
        for (Entry<K, V> entry : count == size() ? nodesLastFirst() : entrySet()) {
            out.writeObject(entry.getKey());
            out.writeObject(entry.getValue());
        }
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        if (!(loadFactor > 0)) throw new StreamCorruptedException("Illegal load factor: " + loadFactor);
        loadFactor = Math.clamp(loadFactor, 0.25f, 4f);
        int written = in.readInt();
        int entries = in.readInt();
        int capacity = (int) ((entries + entries / 20) / loadFactor) + 3;
        allocate(Math.min(
                capacity % 2 == 0 ? capacity - 1 : capacity, Math.max(written, (int) (entries / loadFactor) + 1)));
        while (entries-- > 0) restore((K) in.readObject(), (V) in.readObject());
    }

    void restore(K key, V value) { insert(key, value); }

    private final class EntryIterator implements Iterator<Entry<K, V>> {
        private int expectedCount = modCount;
        private int bin = table.length;
        private HashMap.Node<K, V> next;
        private HashMap.Node<K, V> last;

        public boolean hasNext() {
            while (next == null && bin > 0) next = table[--bin];
            return next != null;
        }

        public Entry<K, V> next() {
            if (modCount != expectedCount) throw new ConcurrentModificationException();
            if (!hasNext()) throw new NoSuchElementException("Hashtable Enumerator");
            last = next;
            next = last.next;
            return last;
        }

        public void remove() {
            if (last == null) throw new IllegalStateException("Hashtable Enumerator");
            if (modCount != expectedCount) throw new ConcurrentModificationException();
            Hashtable.this.remove(last.key);
            last = null;
            expectedCount = modCount;
        }
    }
}
