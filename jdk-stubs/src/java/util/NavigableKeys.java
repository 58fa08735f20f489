package java.util;

import cortado.internal.MapViews;

/** The keys of a navigable map. A TreeSet is such a set that can also be added to. */
class NavigableKeys<E> extends AbstractSet<E> implements NavigableSet<E> {
    NavigableMap<E, Object> map;

    NavigableKeys() {}

    @SuppressWarnings("unchecked")
    NavigableKeys(NavigableMap<E, ?> map) { this.map = (NavigableMap<E, Object>) map; }

    NavigableSet<E> view(NavigableMap<E, Object> range) { return new NavigableKeys<>(range); }

    public int size() { return map.size(); }
    public boolean isEmpty() { return map.isEmpty(); }
    public boolean contains(Object element) { return map.containsKey(element); }

    public boolean remove(Object element) {
        int before = map instanceof TreeMap ? map.size() : -1;
        if (before < 0) return new MapViews.Keys<>(map).remove(element);
        map.remove(element);
        return map.size() < before;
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
}
