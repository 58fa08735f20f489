package java.util;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;

/** A sorted set, kept as the keys of a TreeMap. */
@SuppressWarnings("unchecked")
public class TreeSet<E> extends NavigableKeys<E> implements NavigableSet<E>, Cloneable, Serializable {
    private static final long serialVersionUID = -2479143000061671589L;

    private TreeSet(NavigableMap<E, Object> map) { super(map); }
    public TreeSet() { this(new TreeMap<>()); }
    public TreeSet(Comparator<? super E> comparator) { this(new TreeMap<E, Object>(comparator)); }

    public TreeSet(Collection<? extends E> elements) {
        this();
        addAll(elements);
    }

    public TreeSet(SortedSet<E> elements) {
        this(elements.comparator());
        addAll(elements);
    }

    NavigableSet<E> view(NavigableMap<E, Object> range) { return new TreeSet<>(range); }
    public boolean add(E element) { return map.put(element, HashSet.PRESENT) == null; }

    public boolean addAll(Collection<? extends E> elements) {
        boolean isInOrder = elements instanceof SortedSet<?> set && Objects.equals(set.comparator(), comparator());
        if (!isInOrder || !(map instanceof TreeMap) || !map.isEmpty()) return super.addAll(elements);
        fill(elements);
        return !map.isEmpty();
    }

    private void fill(Collection<? extends E> inOrder) {
        List<Map.Entry<E, Object>> entries = new ArrayList<>();
        for (E element : inOrder) entries.add(new TreeMap.Node<>(element, HashSet.PRESENT));
        ((TreeMap<E, Object>) map).fill(entries);
    }

    public Object clone() {
        try {
            TreeSet<E> twin = (TreeSet<E>) super.clone();
            twin.map = new TreeMap<>(map);
            return twin;
        } catch (CloneNotSupportedException e) {
            throw new InternalError(e);
        }
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        out.defaultWriteObject();
        out.writeObject(comparator());
        writeElements(out);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        map = new TreeMap<>((Comparator<? super E>) in.readObject());
        List<E> elements = new ArrayList<>();
        for (int count = in.readInt(); count > 0; count--) elements.add((E) in.readObject());
        fill(elements);
    }
}
