package java.util;

import cortado.internal.MapViews;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;

/** A sorted set, kept as the keys of a TreeMap. It also serves as such a map's key set. */
@SuppressWarnings("unchecked")
public class TreeSet<E> extends AbstractSet<E> implements NavigableSet<E>, Cloneable, Serializable {
    private static final long serialVersionUID = -2479143000061671589L;

    private transient NavigableMap<E, Object> map;
    /** False in a key set, which has no values to add. */
    private transient boolean canAdd;

    TreeSet(NavigableMap<E, ?> map, boolean canAdd) {
        this.map = (NavigableMap<E, Object>) map;
        this.canAdd = canAdd;
    }

    public TreeSet() { this(new TreeMap<>(), true); }
    public TreeSet(Comparator<? super E> comparator) { this(new TreeMap<E, Object>(comparator), true); }

    public TreeSet(Collection<? extends E> elements) {
        this();
        addAll(elements);
    }

    public TreeSet(SortedSet<E> elements) {
        this(elements.comparator());
        addAll(elements);
    }

    private NavigableSet<E> view(NavigableMap<E, Object> range) { return new TreeSet<>(range, canAdd); }

    public boolean add(E element) {
        if (!canAdd) throw new UnsupportedOperationException();
        return map.put(element, HashSet.PRESENT) == null;
    }

    public int size() { return map.size(); }
    public boolean isEmpty() { return map.isEmpty(); }
    public boolean contains(Object element) { return map.containsKey(element); }

    public boolean remove(Object element) {
        return canAdd ? map.remove(element) != null : new MapViews.Keys<>(map).remove(element);
    }

    public void clear() { map.clear(); }
    public Iterator<E> iterator() { return new MapViews.Keys<>(map).iterator(); }
    public Iterator<E> descendingIterator() { return descendingSet().iterator(); }
    public Comparator<? super E> comparator() { return map.comparator(); }
    public E first() { return map.firstKey(); }
    public E last() { return map.lastKey(); }
    public E lower(E element) { return map.lowerKey(element); }
    public E floor(E element) { return map.floorKey(element); }
    public E ceiling(E element) { return map.ceilingKey(element); }
    public E higher(E element) { return map.higherKey(element); }
    public E pollFirst() { return AbstractMap.keyOf(map.pollFirstEntry()); }
    public E pollLast() { return AbstractMap.keyOf(map.pollLastEntry()); }
    public NavigableSet<E> descendingSet() { return view(map.descendingMap()); }
    public NavigableSet<E> headSet(E to, boolean inclusive) { return view(map.headMap(to, inclusive)); }
    public NavigableSet<E> tailSet(E from, boolean inclusive) { return view(map.tailMap(from, inclusive)); }
    public SortedSet<E> subSet(E from, E to) { return subSet(from, true, to, false); }
    public SortedSet<E> headSet(E to) { return headSet(to, false); }
    public SortedSet<E> tailSet(E from) { return tailSet(from, true); }

    public NavigableSet<E> subSet(E from, boolean fromInclusive, E to, boolean toInclusive) {
        return view(map.subMap(from, fromInclusive, to, toInclusive));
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
        canAdd = true;
        for (int count = in.readInt(); count > 0; count--) map.put((E) in.readObject(), HashSet.PRESENT);
    }
}
