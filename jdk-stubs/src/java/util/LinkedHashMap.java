package java.util;

import cortado.internal.MapViews;

/** A HashMap whose entries also form a list, in the order of insertion or of access. */
public class LinkedHashMap<K, V> extends HashMap<K, V> implements SequencedMap<K, V> {
    private static final long serialVersionUID = 3801124242820219131L;

    private static final class LinkedNode<K, V> extends Node<K, V> {
        LinkedNode<K, V> before;
        LinkedNode<K, V> after;
    }

    private transient LinkedNode<K, V> head;
    private transient LinkedNode<K, V> tail;
    private boolean accessOrder;

    public LinkedHashMap() {}
    public LinkedHashMap(int capacity) { super(capacity); }
    public LinkedHashMap(int capacity, float loadFactor) { super(capacity, loadFactor); }
    public LinkedHashMap(Map<? extends K, ? extends V> source) { copyFrom(source); }

    public LinkedHashMap(int capacity, float loadFactor, boolean accessOrder) {
        super(capacity, loadFactor);
        this.accessOrder = accessOrder;
    }

    public static <K, V> LinkedHashMap<K, V> newLinkedHashMap(int entries) {
        return new LinkedHashMap<>(capacityFor(entries));
    }

    /** Makes two nodes neighbours. Null stands for the list's start or end. */
    private void join(LinkedNode<K, V> first, LinkedNode<K, V> second) {
        if (first == null) head = second;
        else first.after = second;
        if (second == null) tail = first;
        else second.before = first;
    }

    private LinkedNode<K, V> link(LinkedNode<K, V> node, boolean first) {
        LinkedNode<K, V> after = first ? head : null;
        join(first ? null : tail, node);
        join(node, after);
        return node;
    }

    private void move(Node<K, V> node, boolean first) {
        if (node == null || node == (first ? head : tail)) return;
        removed(node);
        link((LinkedNode<K, V>) node, first);
        modCount++;
    }

    Node<K, V> newNode() { return link(new LinkedNode<>(), false); }
    void removed(Node<K, V> node) { join(((LinkedNode<K, V>) node).before, ((LinkedNode<K, V>) node).after); }
    <T> Iterator<T> iterator(int kind) { return new LinkIterator<>(kind, false); }

    void accessed(Node<K, V> node) {
        if (accessOrder) move(node, false);
    }

    void inserted() {
        LinkedNode<K, V> eldest = head;
        if (removeEldestEntry(eldest) && eldest == head) unlink(eldest, true);
    }

    void reset() {
        super.reset();
        head = tail = null;
    }

    protected boolean removeEldestEntry(Entry<K, V> eldest) { return false; }

    public V get(Object key) { return read(key, null); }
    public V getOrDefault(Object key, V fallback) { return read(key, fallback); }

    private V read(Object key, V fallback) {
        Node<K, V> node = find(key);
        if (node == null) return fallback;
        accessed(node);
        return node.value;
    }

    public void clear() {
        super.clear();
        head = tail = null;
    }

    public V putFirst(K key, V value) { return putAtEnd(key, value, true); }
    public V putLast(K key, V value) { return putAtEnd(key, value, false); }

    private V putAtEnd(K key, V value, boolean first) {
        V old = put(key, value);
        move(find(hash(key), key), first);
        return old;
    }

    public SequencedMap<K, V> reversed() { return new Reversed(); }

    private final class LinkIterator<T> extends NodeIterator<T> {
        private final boolean backwards;

        LinkIterator(int kind, boolean backwards) {
            super(kind);
            this.backwards = backwards;
            next = backwards ? tail : head;
        }

        Node<K, V> after(Node<K, V> node) {
            return backwards ? ((LinkedNode<K, V>) node).before : ((LinkedNode<K, V>) node).after;
        }
    }

    private final class Reversed extends AbstractMap<K, V> implements SequencedMap<K, V> {
        private final LinkedHashMap<K, V> base = LinkedHashMap.this;

        public int size() { return base.size(); }
        public boolean containsKey(Object key) { return base.containsKey(key); }
        public V get(Object key) { return base.get(key); }
        public V put(K key, V value) { return base.put(key, value); }
        public V putFirst(K key, V value) { return base.putLast(key, value); }
        public V putLast(K key, V value) { return base.putFirst(key, value); }
        public V remove(Object key) { return base.remove(key); }
        public SequencedMap<K, V> reversed() { return base; }

        public Set<Entry<K, V>> entrySet() {
            return new MapViews.Entries<>(this) {
                public Iterator<Entry<K, V>> iterator() { return new LinkIterator<>(ENTRIES, true); }
            };
        }
    }
}
