package java.util;

import cortado.internal.MapViews;
import java.util.function.Supplier;

/**
 * A map whose keys go into a HashMap inside wrappers, which decide when two keys are the same and how long they live.
 */
abstract class WrappedKeyMap<K, V> extends AbstractMap<K, V> {
    private final Map<Supplier<K>, V> table = new HashMap<>();

    /** `stored` tells a wrapper that may go into the table from one that only serves a search. */
    abstract Supplier<K> wrap(Object key, boolean stored);

    /** The table, for an operation that may change its structure. */
    Map<Supplier<K>, V> table() { return table; }

    /** Whether a wrapper that returned this has lost its key. */
    boolean isGone(Supplier<K> wrapper, K key) { return false; }

    public int size() { return table().size(); }
    public void clear() { table().clear(); }
    public boolean containsKey(Object key) { return table.containsKey(wrap(key, false)); }
    public V get(Object key) { return table.get(wrap(key, false)); }
    public V put(K key, V value) { return (containsKey(key) ? table : table()).put(wrap(key, true), value); }
    public V remove(Object key) { return table.remove(wrap(key, false)); }

    public Set<Entry<K, V>> entrySet() {
        return new MapViews.Entries<>(this) {
            public Iterator<Entry<K, V>> iterator() { return new EntryIterator(); }
        };
    }

    /** Walks a copy of the wrappers, so that dropping dead keys does not disturb it. */
    private final class EntryIterator implements Iterator<Entry<K, V>> {
        private final Iterator<Entry<Supplier<K>, V>> entries = new ArrayList<>(table().entrySet()).iterator();
        private Entry<K, V> next;
        private Entry<K, V> last;

        public boolean hasNext() {
            while (next == null && entries.hasNext()) {
                Entry<Supplier<K>, V> entry = entries.next();
                K key = entry.getKey().get();
                if (isGone(entry.getKey(), key)) continue;
                next = new MapViews.BaseEntry<>() {
                    public K getKey() { return key; }
                    public V getValue() { return entry.getValue(); }
                    public V setValue(V value) { return entry.setValue(value); }
                };
            }
            return next != null;
        }

        public Entry<K, V> next() {
            if (!hasNext()) throw new NoSuchElementException();
            last = next;
            next = null;
            return last;
        }

        public void remove() {
            if (last == null) throw new IllegalStateException();
            WrappedKeyMap.this.remove(last.getKey());
            last = null;
        }
    }
}
