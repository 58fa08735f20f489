package java.util;

import cortado.internal.MapViews;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** A sorted map in a red-black tree. */
@SuppressWarnings({"unchecked", "serial"})
public class TreeMap<K, V> extends AbstractNavigableMap<K, V> implements NavigableMap<K, V>, Cloneable, Serializable {
    private static final long serialVersionUID = 919286545866124006L;

    static final class Node<K, V> extends RedBlackTree.Link<Node<K, V>> implements Entry<K, V> {
        K key;
        V value;

        Node(K key, V value) {
            this.key = key;
            this.value = value;
        }

        public K getKey() { return key; }
        public V getValue() { return value; }
        public boolean equals(Object other) { return snapshot(this).equals(other); }
        public int hashCode() { return snapshot(this).hashCode(); }
        public String toString() { return key + "=" + value; }

        public V setValue(V value) {
            V old = this.value;
            this.value = value;
            return old;
        }
    }

    private final Comparator<? super K> comparator;
    private transient RedBlackTree<Node<K, V>> tree = new RedBlackTree<>();
    private transient int size;
    transient int modCount;
    /** The outcome of the last comparison that `place` made. */
    private transient int lastOrder;

    public TreeMap() { comparator = null; }
    public TreeMap(Comparator<? super K> comparator) { this.comparator = comparator; }

    public TreeMap(Map<? extends K, ? extends V> source) {
        comparator = null;
        putAll(source);
    }

    public TreeMap(SortedMap<K, ? extends V> source) {
        comparator = source.comparator();
        fill(source.entrySet());
    }

    /** Takes entries that are in order, without comparing them. */
    final void fill(Collection<? extends Entry<? extends K, ? extends V>> entries) {
        List<Node<K, V>> nodes = new ArrayList<>();
        for (Entry<? extends K, ? extends V> entry : entries) nodes.add(new Node<>(entry.getKey(), entry.getValue()));
        tree = new RedBlackTree<>();
        tree.build(nodes);
        size = nodes.size();
        modCount++;
    }

    public void putAll(Map<? extends K, ? extends V> source) {
        boolean isInOrder = source instanceof SortedMap<?, ?> sorted && Objects.equals(sorted.comparator(), comparator);
        if (size == 0 && isInOrder && !source.isEmpty()) fill(source.entrySet());
        else super.putAll(source);
    }

    final int compare(Object a, K b) {
        return comparator == null ? ((Comparable<K>) a).compareTo(b) : comparator.compare((K) a, b);
    }

    final Node<K, V> find(Object key) {
        if (comparator == null) Objects.requireNonNull((Comparable<?>) key);
        Node<K, V> node = tree.root;
        while (node != null) {
            int order = compare(key, node.key);
            if (order == 0) break;
            node = order < 0 ? node.left : node.right;
        }
        return node;
    }

    final Node<K, V> end(boolean first) { return RedBlackTree.outermost(tree.root, first); }

    final Node<K, V> nearest(K key, boolean before, boolean inclusive) {
        Node<K, V> best = null;
        for (Node<K, V> node = tree.root; node != null; ) {
            int order = compare(key, node.key);
            if (order == 0 && inclusive) return node;
            boolean candidate = before ? order > 0 : order < 0;
            if (candidate) best = node;
            node = candidate == before ? node.right : node.left;
        }
        return best;
    }

    /** The key's node, else the one that it would hang from; null in an empty tree. */
    private Node<K, V> place(K key) {
        Node<K, V> node = tree.root;
        if (node != null && comparator == null) Objects.requireNonNull(key);
        while (node != null) {
            int order = compare(key, node.key);
            Node<K, V> child = order == 0 ? null : order < 0 ? node.left : node.right;
            lastOrder = order;
            if (child == null) break;
            node = child;
        }
        return node;
    }

    private void attach(Node<K, V> parent, int order, K key, V value) {
        // Even the first key must be one that can be compared.
        if (parent == null) compare(key, key);
        tree.attach(parent, order < 0, new Node<>(key, value));
        size++;
        modCount++;
    }

    final void delete(Node<K, V> node) {
        tree.detach(node);
        size--;
        modCount++;
    }

    public int size() { return size; }
    public boolean isEmpty() { return size == 0; }
    public Comparator<? super K> comparator() { return comparator; }
    public boolean containsKey(Object key) { return find(key) != null; }
    public V get(Object key) { return valueOf(find(key)); }

    public V put(K key, V value) {
        Node<K, V> node = place(key);
        if (node != null && lastOrder == 0) return node.setValue(value);
        attach(node, lastOrder, key, value);
        return null;
    }

    public V putIfAbsent(K key, V value) {
        Node<K, V> node = place(key);
        if (node != null && lastOrder == 0) return node.value != null ? node.value : node.setValue(value);
        attach(node, lastOrder, key, value);
        return null;
    }

    public V replace(K key, V value) {
        Node<K, V> node = find(key);
        return node == null ? null : node.setValue(value);
    }

    public boolean replace(K key, V expected, V value) {
        Node<K, V> node = find(key);
        boolean matches = node != null && Objects.equals(expected, node.value);
        if (matches) node.value = value;
        return matches;
    }

    public V computeIfAbsent(K key, Function<? super K, ? extends V> function) {
        Objects.requireNonNull(function);
        return update(key, old -> old != null ? old : function.apply(key), false);
    }

    public V compute(K key, BiFunction<? super K, ? super V, ? extends V> function) {
        Objects.requireNonNull(function);
        return update(key, old -> function.apply(key, old), true);
    }

    public V merge(K key, V value, BiFunction<? super V, ? super V, ? extends V> function) {
        if (value == null || function == null) throw new NullPointerException();
        return update(key, old -> old == null ? value : function.apply(old, value), true);
    }

    public V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends V> function) {
        Objects.requireNonNull(function);
        Node<K, V> node = find(key);
        return node == null || node.value == null ? null : update(node, 0, key, old -> function.apply(key, old), true);
    }

    private V update(K key, UnaryOperator<V> change, boolean nullRemoves) {
        Node<K, V> node = place(key);
        return update(node, node == null ? 1 : lastOrder, key, change, nullRemoves);
    }

    /** `node` is the key's own if `order` is 0, else the one to hang it from. */
    private V update(Node<K, V> node, int order, K key, UnaryOperator<V> change, boolean nullRemoves) {
        int expectedCount = modCount;
        V value = change.apply(order == 0 ? node.value : null);
        if (modCount != expectedCount) throw new ConcurrentModificationException();
        if (order != 0 && value != null) attach(node, order, key, value);
        else if (order == 0 && value == null && nullRemoves) delete(node);
        else if (order == 0) node.value = value;
        return value;
    }

    public void forEach(BiConsumer<? super K, ? super V> action) {
        Objects.requireNonNull(action);
        visit(node -> action.accept(node.key, node.value));
    }

    public void replaceAll(BiFunction<? super K, ? super V, ? extends V> function) {
        Objects.requireNonNull(function);
        visit(node -> node.value = function.apply(node.key, node.value));
    }

    private void visit(Consumer<Node<K, V>> action) {
        int expectedCount = modCount;
        for (Node<K, V> node = end(true); node != null; node = RedBlackTree.neighbour(node, false)) {
            action.accept(node);
            if (modCount != expectedCount) throw new ConcurrentModificationException();
        }
    }

    public V remove(Object key) {
        Node<K, V> node = find(key);
        if (node != null) delete(node);
        return valueOf(node);
    }

    public void clear() {
        tree = new RedBlackTree<>();
        size = 0;
        modCount++;
    }

    private TreeRange<K, V> whole() { return new TreeRange<>(this, null, null, false); }

    public Set<Entry<K, V>> entrySet() { return whole().entrySet(); }

    public Collection<V> values() {
        return values != null ? values : (values = new MapViews.Values<>(this) {
            public boolean remove(Object value) {
                Node<K, V> node = end(true);
                while (node != null && !Objects.equals(node.value, value)) node = RedBlackTree.neighbour(node, false);
                if (node != null) delete(node);
                return node != null;
            }
        });
    }

    public NavigableMap<K, V> descendingMap() { return whole().descendingMap(); }
    public NavigableMap<K, V> headMap(K to, boolean inclusive) { return whole().headMap(to, inclusive); }
    public NavigableMap<K, V> tailMap(K from, boolean inclusive) { return whole().tailMap(from, inclusive); }

    public NavigableMap<K, V> subMap(K from, boolean fromInclusive, K to, boolean toInclusive) {
        return whole().subMap(from, fromInclusive, to, toInclusive);
    }

    public Object clone() {
        TreeMap<K, V> twin = (TreeMap<K, V>) shallowCopy();
        twin.fill(entrySet());
        return twin;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        out.defaultWriteObject();
        writeEntries(out);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        List<Node<K, V>> entries = new ArrayList<>();
        for (int count = in.readInt(); count > 0; count--) {
            entries.add(new Node<>((K) in.readObject(), (V) in.readObject()));
        }
        fill(entries);
    }
}
