package java.util;

/** A navigable map in terms of two searches. TreeMap and its ranges share it. */
abstract class AbstractNavigableMap<K, V> extends AbstractMap<K, V> implements NavigableMap<K, V> {
    /** The first or last entry in this map's order, or null. */
    abstract TreeMap.Node<K, V> end(boolean first);

    /** The nearest entry before or after `key` in this map's order, or null. */
    abstract TreeMap.Node<K, V> nearest(K key, boolean before, boolean inclusive);

    private static <K, V> Entry<K, V> entry(TreeMap.Node<K, V> node) {
        return node == null ? null : new SimpleImmutableEntry<>(node.key, node.value);
    }

    private static <K> K key(TreeMap.Node<K, ?> node) { return node == null ? null : node.key; }

    public Entry<K, V> lowerEntry(K key) { return entry(nearest(key, true, false)); }
    public K lowerKey(K key) { return key(nearest(key, true, false)); }
    public Entry<K, V> floorEntry(K key) { return entry(nearest(key, true, true)); }
    public K floorKey(K key) { return key(nearest(key, true, true)); }
    public Entry<K, V> ceilingEntry(K key) { return entry(nearest(key, false, true)); }
    public K ceilingKey(K key) { return key(nearest(key, false, true)); }
    public Entry<K, V> higherEntry(K key) { return entry(nearest(key, false, false)); }
    public K higherKey(K key) { return key(nearest(key, false, false)); }
    public Entry<K, V> firstEntry() { return entry(end(true)); }
    public Entry<K, V> lastEntry() { return entry(end(false)); }
    public K firstKey() { return AbstractQueue.present(end(true)).key; }
    public K lastKey() { return AbstractQueue.present(end(false)).key; }
    public Entry<K, V> pollFirstEntry() { return poll(end(true)); }
    public Entry<K, V> pollLastEntry() { return poll(end(false)); }
    public boolean isEmpty() { return end(true) == null; }
    public SortedMap<K, V> subMap(K from, K to) { return subMap(from, true, to, false); }
    public SortedMap<K, V> headMap(K to) { return headMap(to, false); }
    public SortedMap<K, V> tailMap(K from) { return tailMap(from, true); }
    public Set<K> keySet() { return navigableKeySet(); }
    public NavigableSet<K> navigableKeySet() { return new NavigableKeys<>(this); }
    public NavigableSet<K> descendingKeySet() { return descendingMap().navigableKeySet(); }

    abstract void delete(TreeMap.Node<K, V> node);

    private Entry<K, V> poll(TreeMap.Node<K, V> node) {
        if (node != null) delete(node);
        return entry(node);
    }
}
