package java.util;

import cortado.internal.MapViews;
import cortado.internal.SerializableOnJdk;

/** A view of the part of a TreeMap between two bounds, in either direction. */
@SuppressWarnings({"unchecked", "serial"})
final class TreeRange<K, V> extends AbstractNavigableMap<K, V> implements SerializableOnJdk {
    static final class Bound<K> {
        final K key;
        final boolean inclusive;

        Bound(K key, boolean inclusive) {
            this.key = key;
            this.inclusive = inclusive;
        }
    }

    private final TreeMap<K, V> map;
    /** In the TreeMap's own order; null where the range is open. */
    private final Bound<K> low;
    private final Bound<K> high;
    private final boolean descending;

    TreeRange(TreeMap<K, V> map, Bound<K> low, Bound<K> high, boolean descending) {
        this.map = map;
        this.low = low;
        this.high = high;
        this.descending = descending;
    }

    /** Whether the key lies beyond the low or the high bound. With `closed`, a bound's own key never does. */
    private boolean beyond(Object key, boolean lowSide, boolean closed) {
        Bound<K> bound = lowSide ? low : high;
        if (bound == null) return false;
        int order = map.compare(key, bound.key);
        return order == 0 ? !bound.inclusive && !closed : order < 0 == lowSide;
    }

    private boolean covers(Object key) { return !beyond(key, true, false) && !beyond(key, false, false); }

    private TreeMap.Node<K, V> ifCovered(TreeMap.Node<K, V> node) {
        return node != null && covers(node.key) ? node : null;
    }

    TreeMap.Node<K, V> end(boolean first) {
        boolean lowSide = first != descending;
        Bound<K> bound = lowSide ? low : high;
        return ifCovered(bound == null ? map.end(lowSide) : map.nearest(bound.key, !lowSide, bound.inclusive));
    }

    TreeMap.Node<K, V> nearest(K key, boolean before, boolean inclusive) {
        boolean below = before != descending;
        return beyond(key, !below, false) ? end(!before) : ifCovered(map.nearest(key, below, inclusive));
    }

    void delete(TreeMap.Node<K, V> node) { map.delete(node); }

    public Comparator<? super K> comparator() {
        return descending ? Collections.reverseOrder(map.comparator()) : map.comparator();
    }

    public boolean containsKey(Object key) { return covers(key) && map.containsKey(key); }
    public V get(Object key) { return covers(key) ? map.get(key) : null; }
    public V remove(Object key) { return covers(key) ? map.remove(key) : null; }

    public V put(K key, V value) {
        if (!covers(key)) throw new IllegalArgumentException("key out of range");
        return map.put(key, value);
    }

    public int size() {
        if (low == null && high == null) return map.size();
        int count = 0;
        for (Iterator<?> entries = new Itr(); entries.hasNext(); entries.next()) count++;
        return count;
    }

    public Set<Entry<K, V>> entrySet() {
        return new MapViews.Entries<>(this) {
            public Iterator<Entry<K, V>> iterator() { return new Itr(); }

            protected Entry<K, V> find(Object key) { return covers(key) ? map.find(key) : null; }
            protected void delete(Entry<K, V> entry) { map.delete((TreeMap.Node<K, V>) entry); }
        };
    }

    public NavigableMap<K, V> descendingMap() { return new TreeRange<>(map, low, high, !descending); }
    public NavigableMap<K, V> headMap(K to, boolean inclusive) { return narrowed(null, bound(to, inclusive, "toKey")); }

    public NavigableMap<K, V> tailMap(K from, boolean inclusive) {
        return narrowed(bound(from, inclusive, "fromKey"), null);
    }

    public NavigableMap<K, V> subMap(K from, boolean fromInclusive, K to, boolean toInclusive) {
        NavigableMap<K, V> range = narrowed(bound(from, fromInclusive, "fromKey"), bound(to, toInclusive, "toKey"));
        if ((descending ? map.compare(to, from) : map.compare(from, to)) > 0) {
            throw new IllegalArgumentException("fromKey > toKey");
        }
        return range;
    }

    private Bound<K> bound(K key, boolean inclusive, String role) {
        map.compare(key, key);
        if (beyond(key, true, !inclusive) || beyond(key, false, !inclusive)) {
            throw new IllegalArgumentException(role + " out of range");
        }
        return new Bound<>(key, inclusive);
    }

    private NavigableMap<K, V> narrowed(Bound<K> from, Bound<K> to) {
        Bound<K> newLow = descending ? to : from;
        Bound<K> newHigh = descending ? from : to;
        return new TreeRange<>(map, newLow != null ? newLow : low, newHigh != null ? newHigh : high, descending);
    }

    private final class Itr implements Iterator<Entry<K, V>> {
        private final TreeMap.Node<K, V> end = low == null && high == null ? null : end(false);
        private TreeMap.Node<K, V> next = end(true);
        private TreeMap.Node<K, V> last;
        private int expectedCount = map.modCount;

        public boolean hasNext() { return next != null; }

        public Entry<K, V> next() {
            if (next == null) throw new NoSuchElementException();
            if (map.modCount != expectedCount) throw new ConcurrentModificationException();
            last = next;
            next = next == end ? null : RedBlackTree.neighbour(next, descending);
            return last;
        }

        public void remove() {
            if (last == null) throw new IllegalStateException();
            if (map.modCount != expectedCount) throw new ConcurrentModificationException();
            map.delete(last);
            last = null;
            expectedCount = map.modCount;
        }
    }
}
