package java.util;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;

/** A set kept as the keys of a HashMap. */
@SuppressWarnings("unchecked")
public class HashSet<E> extends AbstractSet<E> implements Set<E>, Cloneable, Serializable {
    private static final long serialVersionUID = -5024744406713321676L;

    static final Object PRESENT = new Object();

    transient HashMap<E, Object> map;

    HashSet(HashMap<E, Object> map) { this.map = map; }

    public HashSet() { map = new HashMap<>(); }
    public HashSet(int capacity) { map = new HashMap<>(capacity); }
    public HashSet(int capacity, float loadFactor) { map = new HashMap<>(capacity, loadFactor); }

    public HashSet(Collection<? extends E> elements) {
        map = HashMap.newHashMap(Math.max(elements.size(), 12));
        addAll(elements);
    }

    public static <T> HashSet<T> newHashSet(int elements) { return new HashSet<>(HashMap.capacityFor(elements)); }

    public int size() { return map.size; }
    public boolean isEmpty() { return map.size == 0; }
    public boolean contains(Object element) { return map.find(element) != null; }
    public boolean add(E element) { return map.store(element, PRESENT) == null; }
    public boolean remove(Object element) { return map.remove(element) != null; }
    public void clear() { map.clear(); }
    public Iterator<E> iterator() { return map.iterator(HashMap.KEYS); }

    public Object clone() {
        try {
            HashSet<E> twin = (HashSet<E>) super.clone();
            twin.map = (HashMap<E, Object>) map.clone();
            return twin;
        } catch (CloneNotSupportedException e) {
            throw new InternalError(e);
        }
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        out.defaultWriteObject();
        out.writeInt(map.capacity());
        out.writeFloat(map.loadFactor());
        writeElements(out);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        in.readInt();
        float loadFactor = Math.clamp(in.readFloat(), 0.25f, 4f);
        int count = in.readInt();
        int capacity = (int) (count / loadFactor);
        map = this instanceof LinkedHashSet
                ? new LinkedHashMap<>(capacity, loadFactor) : new HashMap<>(capacity, loadFactor);
        while (count-- > 0) map.store((E) in.readObject(), PRESENT);
    }
}
