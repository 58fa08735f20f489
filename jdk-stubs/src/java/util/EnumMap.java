package java.util;

import cortado.internal.MapViews;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;

/** A map from the constants of one enum, in their order. */
@SuppressWarnings("unchecked")
public class EnumMap<K extends Enum<K>, V> extends AbstractMap<K, V> implements Serializable, Cloneable {
    private static final long serialVersionUID = 458661240069192865L;

    private final Class<K> keyType;
    /** Indexed by ordinal. */
    private transient Entry<K, V>[] entries;
    private transient int size;

    public EnumMap(Class<K> keyType) {
        this.keyType = keyType;
        clear();
    }

    public EnumMap(EnumMap<K, ? extends V> source) { this((Map<K, ? extends V>) source); }

    public EnumMap(Map<K, ? extends V> source) {
        this(keyTypeOf(source));
        putAll(source);
    }

    private static <K extends Enum<K>> Class<K> keyTypeOf(Map<K, ?> map) {
        if (map instanceof EnumMap<?, ?> other) return (Class<K>) other.keyType;
        if (map.isEmpty()) throw new IllegalArgumentException("Specified map is empty");
        return map.keySet().iterator().next().getDeclaringClass();
    }

    private Entry<K, V> find(Object key) { return keyType.isInstance(key) ? entries[((K) key).ordinal()] : null; }

    public int size() { return size; }
    public boolean containsKey(Object key) { return find(key) != null; }
    public EnumMap<K, V> clone() { return new EnumMap<>(this); }

    public V get(Object key) {
        Entry<K, V> entry = find(key);
        return entry == null ? null : entry.getValue();
    }

    public V put(K key, V value) {
        Entry<K, V> entry = find(key);
        if (entry != null) return entry.setValue(value);
        if (key.getDeclaringClass() != keyType) throw new ClassCastException(key.getClass() + " != " + keyType);
        entries[key.ordinal()] = new SimpleEntry<>(key, value);
        size++;
        return null;
    }

    public V remove(Object key) {
        Entry<K, V> entry = find(key);
        if (entry == null) return null;
        entries[entry.getKey().ordinal()] = null;
        size--;
        return entry.getValue();
    }

    public void clear() {
        entries = (Entry<K, V>[]) new Entry<?, ?>[keyType.getEnumConstants().length];
        size = 0;
    }

    public Set<Entry<K, V>> entrySet() {
        return new MapViews.Entries<>(this) {
            public Iterator<Entry<K, V>> iterator() { return new EntryIterator(); }
        };
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        out.defaultWriteObject();
        writeEntries(out);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        clear();
        for (int count = in.readInt(); count > 0; count--) put((K) in.readObject(), (V) in.readObject());
    }

    private final class EntryIterator implements Iterator<Entry<K, V>> {
        private int index;
        private Entry<K, V> last;

        public boolean hasNext() {
            while (index < entries.length && entries[index] == null) index++;
            return index < entries.length;
        }

        public Entry<K, V> next() {
            if (!hasNext()) throw new NoSuchElementException();
            return last = entries[index++];
        }

        public void remove() {
            if (last == null) throw new IllegalStateException();
            EnumMap.this.remove(last.getKey());
            last = null;
        }
    }
}
