package java.util;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;

/** A sorted map in a red-black tree. */
@SuppressWarnings({"unchecked", "serial"})
public class TreeMap<K, V> extends AbstractNavigableMap<K, V> implements NavigableMap<K, V>, Cloneable, Serializable {
    private static final long serialVersionUID = 919286545866124006L;

    static final class Node<K, V> extends RedBlackTree.Link<Node<K, V>> implements Entry<K, V> {
        K key;
        V value;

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

    public TreeMap() { comparator = null; }
    public TreeMap(Comparator<? super K> comparator) { this.comparator = comparator; }

    public TreeMap(Map<? extends K, ? extends V> source) {
        comparator = null;
        putAll(source);
    }

    public TreeMap(SortedMap<K, ? extends V> source) {
        comparator = source.comparator();
        for (Entry<K, ? extends V> entry : source.entrySet()) store(entry.getKey(), entry.getValue());
    }

    final int compare(Object a, K b) {
        return comparator == null ? ((Comparable<K>) a).compareTo(b) : comparator.compare((K) a, b);
    }

    private Node<K, V> find(Object key) {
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

    private V store(K key, V value) {
        if (comparator == null) Objects.requireNonNull(key);
        // Even the first key must be one that can be compared.
        int order = tree.root == null ? compare(key, key) : 0;
        Node<K, V> parent = null;
        for (Node<K, V> node = tree.root; node != null; node = order < 0 ? node.left : node.right) {
            order = compare(key, node.key);
            if (order == 0) return node.setValue(value);
            parent = node;
        }
        Node<K, V> node = new Node<>();
        node.key = key;
        node.value = value;
        tree.attach(parent, order < 0, node);
        size++;
        modCount++;
        return null;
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
    public V put(K key, V value) { return store(key, value); }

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
    public NavigableMap<K, V> descendingMap() { return whole().descendingMap(); }
    public NavigableMap<K, V> headMap(K to, boolean inclusive) { return whole().headMap(to, inclusive); }
    public NavigableMap<K, V> tailMap(K from, boolean inclusive) { return whole().tailMap(from, inclusive); }

    public NavigableMap<K, V> subMap(K from, boolean fromInclusive, K to, boolean toInclusive) {
        return whole().subMap(from, fromInclusive, to, toInclusive);
    }

    public Object clone() {
        TreeMap<K, V> twin = (TreeMap<K, V>) shallowCopy();
        twin.tree = new RedBlackTree<>();
        twin.size = 0;
        for (Entry<K, V> entry : entrySet()) twin.store(entry.getKey(), entry.getValue());
        return twin;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        out.defaultWriteObject();
        writeEntries(out);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        tree = new RedBlackTree<>();
        for (int count = in.readInt(); count > 0; count--) store((K) in.readObject(), (V) in.readObject());
    }
}
