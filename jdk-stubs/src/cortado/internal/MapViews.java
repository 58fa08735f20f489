package cortado.internal;

import java.util.AbstractCollection;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;

/** What all maps share, whatever their superclass: the three views, entries, equality and text. */
public final class MapViews {
    private MapViews() {}

    public static boolean equal(Map<?, ?> map, Object other) {
        if (other == map) return true;
        if (!(other instanceof Map<?, ?> that) || that.size() != map.size()) return false;
        try {
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                if (!holds(that, entry)) return false;
            }
            return true;
        } catch (ClassCastException | NullPointerException e) {
            return false;
        }
    }

    private static boolean holds(Map<?, ?> map, Map.Entry<?, ?> entry) {
        Object value = map.get(entry.getKey());
        if (entry.getValue() != null) return entry.getValue().equals(value);
        return value == null && map.containsKey(entry.getKey());
    }

    public static int hash(Map<?, ?> map) {
        int sum = 0;
        for (Map.Entry<?, ?> entry : map.entrySet()) sum += entry.hashCode();
        return sum;
    }

    public static String text(Map<?, ?> map) {
        StringBuilder text = new StringBuilder("{");
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            if (text.length() > 1) text.append(", ");
            text.append(entry.getKey() == map ? "(this Map)" : entry.getKey()).append('=');
            text.append(entry.getValue() == map ? "(this Map)" : entry.getValue());
        }
        return text.append('}').toString();
    }

    public abstract static class BaseEntry<K, V> implements Map.Entry<K, V> {
        public int hashCode() { return Objects.hashCode(getKey()) ^ Objects.hashCode(getValue()); }
        public String toString() { return getKey() + "=" + getValue(); }

        public boolean equals(Object other) {
            return other == this || other instanceof Map.Entry<?, ?> that && Objects.equals(getKey(), that.getKey())
                    && Objects.equals(getValue(), that.getValue());
        }
    }

    /** An entry set that lacks only its iterator. */
    public abstract static class Entries<K, V> extends AbstractSet<Map.Entry<K, V>> {
        private final Map<K, V> map;

        protected Entries(Map<K, V> map) { this.map = map; }

        public int size() { return map.size(); }

        /** The entry with this key, or null. */
        protected Map.Entry<K, V> find(Object key) {
            @SuppressWarnings("unchecked")
            K own = (K) key;
            V value = map.get(key);
            return value != null || map.containsKey(key) ? new AbstractMap.SimpleEntry<>(own, value) : null;
        }

        protected void delete(Map.Entry<K, V> entry) { map.remove(entry.getKey(), entry.getValue()); }
        public boolean contains(Object element) { return equalTo(element) != null; }

        public boolean remove(Object element) {
            Map.Entry<K, V> own = equalTo(element);
            if (own != null) delete(own);
            return own != null;
        }

        private Map.Entry<K, V> equalTo(Object element) {
            if (!(element instanceof Map.Entry<?, ?> entry)) return null;
            Map.Entry<K, V> own = find(entry.getKey());
            return own != null && Objects.equals(own.getValue(), entry.getValue()) ? own : null;
        }
    }

    public static class Keys<K> extends AbstractSet<K> {
        private final Map<K, ?> map;

        public Keys(Map<K, ?> map) { this.map = map; }

        public int size() { return map.size(); }
        public void clear() { map.clear(); }
        public boolean contains(Object key) { return map.containsKey(key); }

        public boolean remove(Object key) {
            if (!map.containsKey(key)) return false;
            map.remove(key);
            return true;
        }

        public Iterator<K> iterator() {
            Iterator<? extends Map.Entry<K, ?>> entries = map.entrySet().iterator();
            return new Iterator<>() {
                public boolean hasNext() { return entries.hasNext(); }
                public K next() { return entries.next().getKey(); }
                public void remove() { entries.remove(); }
            };
        }
    }

    public static class Values<V> extends AbstractCollection<V> {
        private final Map<?, V> map;

        public Values(Map<?, V> map) { this.map = map; }

        public int size() { return map.size(); }
        public void clear() { map.clear(); }
        public boolean contains(Object value) { return map.containsValue(value); }

        public Iterator<V> iterator() {
            Iterator<? extends Map.Entry<?, V>> entries = map.entrySet().iterator();
            return new Iterator<>() {
                public boolean hasNext() { return entries.hasNext(); }
                public V next() { return entries.next().getValue(); }
                public void remove() { entries.remove(); }
            };
        }
    }
}
