package java.util;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.function.Supplier;

/** A map that compares keys with `==`. */
@SuppressWarnings("unchecked")
public class IdentityHashMap<K, V> extends WrappedKeyMap<K, V> implements Serializable, Cloneable {
    private static final long serialVersionUID = 8188218128353913216L;

    private static final class Identity<K> implements Supplier<K> {
        private final K key;

        Identity(K key) { this.key = key; }

        public K get() { return key; }
        public int hashCode() { return System.identityHashCode(key); }
        public boolean equals(Object other) { return other instanceof Identity<?> that && key == that.key; }
    }

    public IdentityHashMap() {}
    public IdentityHashMap(Map<? extends K, ? extends V> source) { putAll(source); }

    public IdentityHashMap(int expectedSize) {
        if (expectedSize < 0) throw new IllegalArgumentException("expectedMaxSize is negative: " + expectedSize);
    }

    Supplier<K> wrap(Object key, boolean stored) { return new Identity<>((K) key); }

    public V put(K key, V value) { return table().put(new Identity<>(key), value); }
    public Object clone() { return new IdentityHashMap<>(this); }

    public boolean containsValue(Object value) {
        for (V each : table().values()) {
            if (each == value) return true;
        }
        return false;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        out.defaultWriteObject();
        writeEntries(out);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        for (int count = in.readInt(); count > 0; count--) put((K) in.readObject(), (V) in.readObject());
    }
}
