package java.util;

import cortado.internal.MapViews;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A hash table with a chain of nodes in each bin. A long chain also gets a TreeBin to search it by.
 * Programs print maps, so the sizes, the spreading of hashes and the order within a bin are those of OpenJDK.
 */
@SuppressWarnings("unchecked")
public class HashMap<K, V> extends AbstractMap<K, V> implements Map<K, V>, Cloneable, Serializable {
    private static final long serialVersionUID = 362498820763181265L;

    private static final int DEFAULT_CAPACITY = 16;
    private static final int MAX_CAPACITY = 1 << 30;
    /** A chain longer than this gets a tree, unless the table is still small enough to grow instead. */
    private static final int LONGEST_CHAIN = 8;
    private static final int SMALLEST_TABLE_FOR_TREES = 64;

    // What an iterator returns.
    static final int KEYS = 0, VALUES = 1, ENTRIES = 2;

    static class Node<K, V> extends MapViews.BaseEntry<K, V> {
        int hash;
        K key;
        V value;
        Node<K, V> next;

        public final K getKey() { return key; }
        public final V getValue() { return value; }

        public final V setValue(V value) {
            V old = this.value;
            this.value = value;
            return old;
        }
    }

    /** Null until the first entry comes. */
    private transient Node<K, V>[] table;
    /** Parallel to `table`; null until the first chain grows long. */
    private transient TreeBin<K, V>[] trees;
    transient int size;
    transient int modCount;

    /** The size beyond which the table doubles. Before there is a table: its first capacity, or 0. */
    private int threshold;
    private float loadFactor;

    public HashMap() { loadFactor = 0.75f; }
    public HashMap(int capacity) { this(capacity, 0.75f); }

    public HashMap(int capacity, float loadFactor) {
        if (capacity < 0) throw new IllegalArgumentException("Illegal initial capacity: " + capacity);
        if (!(loadFactor > 0)) throw new IllegalArgumentException("Illegal load factor: " + loadFactor);
        this.loadFactor = loadFactor;
        threshold = powerOfTwoFor(capacity);
    }

    public HashMap(Map<? extends K, ? extends V> source) {
        this();
        copyFrom(source);
    }

    public static <K, V> HashMap<K, V> newHashMap(int entries) { return new HashMap<>(capacityFor(entries)); }

    static int capacityFor(int entries) {
        if (entries < 0) throw new IllegalArgumentException("Negative number of mappings: " + entries);
        return (int) Math.ceil(entries / 0.75);
    }

    static int powerOfTwoFor(int capacity) {
        int power = 1;
        while (power < capacity && power < MAX_CAPACITY) power *= 2;
        return power;
    }

    /** Only the low bits choose a bin, so the high ones are folded into them. */
    static int hash(Object key) {
        int code = key == null ? 0 : key.hashCode();
        return code ^ code >>> 16;
    }

    final int capacity() { return table != null ? table.length : threshold > 0 ? threshold : DEFAULT_CAPACITY; }
    final float loadFactor() { return loadFactor; }

    // Hooks for LinkedHashMap

    Node<K, V> newNode() { return new Node<>(); }
    void accessed(Node<K, V> node) {}
    void inserted() {}
    void removed(Node<K, V> node) {}
    <T> Iterator<T> iterator(int kind) { return new TableIterator<>(kind); }

    // The table

    /** A map that has never had an entry does not ask for the hash. */
    final Node<K, V> find(Object key) { return table == null ? null : find(hash(key), key); }

    final Node<K, V> find(int hash, Object key) {
        Node<K, V>[] bins = table;
        if (bins == null) return null;
        int index = hash & bins.length - 1;
        if (trees != null && trees[index] != null) return trees[index].find(hash, key);
        for (Node<K, V> node = bins[index]; node != null; node = node.next) {
            if (node.hash == hash && (node.key == key || key != null && key.equals(node.key))) return node;
        }
        return null;
    }

    /** Adds an entry whose key is absent. `put` appends it to its bin; the computing methods prepend it. */
    private void insert(int hash, K key, V value, boolean prepend) {
        if (table == null) resize();
        Node<K, V> node = newNode();
        node.hash = hash;
        node.key = key;
        node.value = value;
        int index = hash & table.length - 1;
        if (table[index] == null) table[index] = node;
        else collide(index, node, prepend);
        modCount++;
        if (++size > threshold && !prepend) resize();
        inserted();
    }

    private void collide(int index, Node<K, V> node, boolean prepend) {
        if (trees != null && trees[index] != null) {
            table[index] = trees[index].add(node);
            return;
        }
        int length = 1;
        Node<K, V> last = table[index];
        for (; last.next != null; last = last.next) length++;
        if (prepend) {
            node.next = table[index];
            table[index] = node;
        } else {
            last.next = node;
        }
        if (length < (prepend ? LONGEST_CHAIN - 1 : LONGEST_CHAIN)) return;
        if (table.length < SMALLEST_TABLE_FOR_TREES) resize();
        else plantTree(index);
    }

    private void plantTree(int index) {
        if (trees == null) trees = (TreeBin<K, V>[]) new TreeBin<?, ?>[table.length];
        trees[index] = new TreeBin<>(table[index]);
        table[index] = trees[index].first();
    }

    private void resize() {
        Node<K, V>[] old = table;
        if (old != null && old.length == MAX_CAPACITY) {
            threshold = Integer.MAX_VALUE;
            return;
        }
        int capacity = old == null ? capacity() : 2 * old.length;
        Node<K, V>[] bins = (Node<K, V>[]) new Node<?, ?>[capacity];
        threshold = old != null && old.length >= DEFAULT_CAPACITY ? 2 * threshold : (int) (capacity * loadFactor);
        table = bins;
        if (old == null) return;
        for (int i = 0; i < old.length; i++) {
            // Each chain splits in two by one more bit of the hash, and both halves keep their order.
            Node<K, V> low = null;
            Node<K, V> high = null;
            for (Node<K, V> node = old[i], next; node != null; node = next) {
                next = node.next;
                node.next = null;
                if ((node.hash & old.length) == 0) low = low == null ? (bins[i] = node) : (low.next = node);
                else high = high == null ? (bins[i + old.length] = node) : (high.next = node);
            }
        }
        if (trees != null) splitTrees();
    }

    private void splitTrees() {
        TreeBin<K, V>[] old = trees;
        trees = (TreeBin<K, V>[]) new TreeBin<?, ?>[table.length];
        for (int i = 0; i < table.length; i++) {
            TreeBin<K, V> tree = old[i & old.length - 1];
            if (tree == null || !TreeBin.isWorthKeeping(table[i])) continue;
            if (table[i ^ old.length] == null) trees[i] = tree;
            else plantTree(i);
        }
    }

    /** An iterator passes `reorder` false, since the rest of the bin must stay in the order it has. */
    final void unlink(Node<K, V> node, boolean reorder) {
        int index = node.hash & table.length - 1;
        if (trees != null && trees[index] != null) {
            TreeBin<K, V> tree = trees[index];
            if (!tree.remove(node, reorder)) trees[index] = null;
            table[index] = tree.first();
        } else if (table[index] == node) {
            table[index] = node.next;
        } else {
            Node<K, V> before = table[index];
            while (before.next != node) before = before.next;
            before.next = node.next;
        }
        modCount++;
        size--;
        removed(node);
    }

    final void copyFrom(Map<? extends K, ? extends V> source) {
        int count = source.size();
        if (count == 0) return;
        if (table == null) threshold = Math.max(threshold, powerOfTwoFor((int) Math.ceil(count / (double) loadFactor)));
        while (table != null && count > threshold) resize();
        for (Entry<? extends K, ? extends V> entry : source.entrySet()) store(entry.getKey(), entry.getValue());
    }

    final V store(K key, V value) {
        int hash = hash(key);
        Node<K, V> node = find(hash, key);
        if (node == null) {
            insert(hash, key, value, false);
            return null;
        }
        accessed(node);
        return node.setValue(value);
    }

    // The map

    public int size() { return size; }
    public boolean isEmpty() { return size == 0; }
    public boolean containsKey(Object key) { return find(key) != null; }
    public V put(K key, V value) { return store(key, value); }
    public void putAll(Map<? extends K, ? extends V> source) { copyFrom(source); }

    public V get(Object key) {
        Node<K, V> node = table == null ? null : find(hash(key), key);
        return node == null ? null : node.value;
    }

    public V getOrDefault(Object key, V fallback) {
        Node<K, V> node = find(key);
        return node == null ? fallback : node.value;
    }

    public V putIfAbsent(K key, V value) {
        int hash = hash(key);
        Node<K, V> node = find(hash, key);
        if (node == null) insert(hash, key, value, false);
        else accessed(node);
        return node == null ? null : node.value != null ? node.value : node.setValue(value);
    }

    public V replace(K key, V value) {
        Node<K, V> node = find(key);
        if (node != null) accessed(node);
        return node == null ? null : node.setValue(value);
    }

    public boolean replace(K key, V expected, V value) {
        Node<K, V> node = find(key);
        if (node == null || !Objects.equals(node.value, expected)) return false;
        node.value = value;
        accessed(node);
        return true;
    }

    public boolean remove(Object key, Object value) {
        Node<K, V> node = find(hash(key), key);
        boolean matches = node != null && Objects.equals(value, node.value);
        if (matches) unlink(node, true);
        return matches;
    }

    public V remove(Object key) {
        Node<K, V> node = find(hash(key), key);
        if (node == null) return null;
        unlink(node, true);
        return node.value;
    }

    public void clear() {
        modCount++;
        if (size > 0) Arrays.fill(table, null);
        trees = null;
        size = 0;
    }

    public V computeIfAbsent(K key, Function<? super K, ? extends V> function) {
        Objects.requireNonNull(function);
        int hash = hash(key);
        Node<K, V> node = findForUpdate(hash, key);
        if (node != null && node.value != null) {
            accessed(node);
            return node.value;
        }
        int expectedCount = modCount;
        V value = function.apply(key);
        return update(expectedCount, hash, key, value == null ? null : node, value);
    }

    public V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends V> function) {
        Objects.requireNonNull(function);
        Node<K, V> node = find(key);
        if (node == null || node.value == null) return null;
        int expectedCount = modCount;
        V value = function.apply(key, node.value);
        return update(expectedCount, value == null ? hash(key) : node.hash, key, node, value);
    }

    public V compute(K key, BiFunction<? super K, ? super V, ? extends V> function) {
        Objects.requireNonNull(function);
        int hash = hash(key);
        Node<K, V> node = findForUpdate(hash, key);
        return update(modCount, hash, key, node, function.apply(key, node == null ? null : node.value));
    }

    public V merge(K key, V value, BiFunction<? super V, ? super V, ? extends V> function) {
        if (value == null || function == null) throw new NullPointerException();
        int hash = hash(key);
        Node<K, V> node = findForUpdate(hash, key);
        return update(modCount, hash, key, node,
                node == null || node.value == null ? value : function.apply(node.value, value));
    }

    /** The computing methods grow the table before they add an entry, where `put` grows it afterwards. */
    private Node<K, V> findForUpdate(int hash, K key) {
        if (size > threshold || table == null) resize();
        return find(hash, key);
    }

    /** Stores a computed value; null removes the entry. `expectedCount` dates from before the function ran. */
    private V update(int expectedCount, int hash, K key, Node<K, V> node, V value) {
        if (modCount != expectedCount) throw new ConcurrentModificationException();
        if (node == null) {
            if (value != null) insert(hash, key, value, true);
        } else if (value == null) {
            if (find(hash, key) != null) unlink(node, true);
        } else {
            node.value = value;
            accessed(node);
        }
        return value;
    }

    public void forEach(BiConsumer<? super K, ? super V> action) {
        Objects.requireNonNull(action);
        visit(ENTRIES, (Node<K, V> node) -> action.accept(node.key, node.value));
    }

    /** Unlike an iterator, it goes on to the end before it complains of a change. */
    private <T> void visit(int kind, Consumer<? super T> action) {
        Objects.requireNonNull(action);
        int expectedCount = modCount;
        NodeIterator<T> nodes = (NodeIterator<T>) this.<T>iterator(kind);
        for (Node<K, V> node = nodes.next; node != null; node = nodes.after(node)) action.accept(nodes.part(node));
        if (modCount != expectedCount) throw new ConcurrentModificationException();
    }

    public Set<K> keySet() {
        return new MapViews.Keys<>(this) {
            public Iterator<K> iterator() { return HashMap.this.iterator(KEYS); }
            public void forEach(Consumer<? super K> action) { visit(KEYS, action); }

            public boolean remove(Object key) {
                Node<K, V> node = find(hash(key), key);
                if (node != null) unlink(node, true);
                return node != null;
            }
        };
    }

    public Collection<V> values() {
        return values != null ? values : (values = new MapViews.Values<>(this) {
            public Iterator<V> iterator() { return HashMap.this.iterator(VALUES); }
            public void forEach(Consumer<? super V> action) { visit(VALUES, action); }
        });
    }

    public Set<Entry<K, V>> entrySet() {
        return new MapViews.Entries<>(this) {
            public Iterator<Entry<K, V>> iterator() { return HashMap.this.iterator(ENTRIES); }
            public void forEach(Consumer<? super Entry<K, V>> action) { visit(ENTRIES, action); }
            public void clear() { HashMap.this.clear(); }

            public boolean contains(Object element) {
                Entry<K, V> own = element instanceof Entry<?, ?> entry ? HashMap.this.find(entry.getKey()) : null;
                return own != null && own.equals(element);
            }

            public boolean remove(Object element) {
                if (!(element instanceof Entry<?, ?> entry)) return false;
                return HashMap.this.remove(entry.getKey(), entry.getValue());
            }
        };
    }

    public Object clone() {
        HashMap<K, V> twin = (HashMap<K, V>) shallowCopy();
        twin.reset();
        twin.copyFrom(this);
        return twin;
    }

    /** Back to the state of a new map. */
    void reset() {
        table = null;
        trees = null;
        size = threshold = 0;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        out.defaultWriteObject();
        out.writeInt(capacity());
        writeEntries(out);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        if (!(loadFactor > 0)) throw new InvalidObjectException("Illegal load factor: " + loadFactor);
        // A damaged stream must not ask for a table of any size it likes.
        loadFactor = Math.clamp(loadFactor, 0.25f, 4f);
        reset();
        in.readInt();
        int count = in.readInt();
        if (count < 0) throw new InvalidObjectException("Illegal mappings count: " + count);
        threshold = powerOfTwoFor(Math.max((int) Math.ceil(count / (double) loadFactor), DEFAULT_CAPACITY));
        while (count-- > 0) store((K) in.readObject(), (V) in.readObject());
    }

    /** Returns keys, values or entries, as `kind` says. */
    abstract class NodeIterator<T> implements Iterator<T> {
        private final int kind;
        private int expectedCount = modCount;
        private Node<K, V> last;
        Node<K, V> next;

        NodeIterator(int kind) { this.kind = kind; }

        abstract Node<K, V> after(Node<K, V> node);

        public final boolean hasNext() { return next != null; }

        public final T next() {
            if (modCount != expectedCount) throw new ConcurrentModificationException();
            Node<K, V> node = next;
            if (node == null) throw new NoSuchElementException();
            last = node;
            next = after(node);
            return part(node);
        }

        final T part(Node<K, V> node) { return (T) (kind == KEYS ? node.key : kind == VALUES ? node.value : node); }

        public final void remove() {
            if (last == null) throw new IllegalStateException();
            if (modCount != expectedCount) throw new ConcurrentModificationException();
            // A JDK looks the key up again, which a key can notice.
            find(last.hash, last.key);
            unlink(last, false);
            last = null;
            expectedCount = modCount;
        }
    }

    private final class TableIterator<T> extends NodeIterator<T> {
        private final Node<K, V>[] bins = table;
        private int nextBin;

        TableIterator(int kind) {
            super(kind);
            if (size > 0) next = after(null);
        }

        Node<K, V> after(Node<K, V> node) {
            if (node != null && node.next != null) return node.next;
            for (int i = nextBin; i < bins.length; i++) {
                if (bins[i] != null) {
                    nextBin = i + 1;
                    return bins[i];
                }
            }
            return null;
        }
    }
}
