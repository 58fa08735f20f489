package java.util;

import java.util.function.Function;

/** The keys, values or entries of a map, with the map's order. */
class SequencedView<K, V, E> extends AbstractCollection<E> implements SequencedCollection<E> {
    final SequencedMap<K, V> map;
    final Function<Map<K, V>, Collection<E>> view;

    SequencedView(SequencedMap<K, V> map, Function<Map<K, V>, Collection<E>> view) {
        this.map = map;
        this.view = view;
    }

    public int size() { return map.size(); }
    public Iterator<E> iterator() { return view.apply(map).iterator(); }
    public boolean contains(Object element) { return view.apply(map).contains(element); }
    public boolean remove(Object element) { return view.apply(map).remove(element); }
    public SequencedCollection<E> reversed() { return new SequencedView<>(map.reversed(), view); }

    static final class OfSet<K, V, E> extends SequencedView<K, V, E> implements SequencedSet<E> {
        OfSet(SequencedMap<K, V> map, Function<Map<K, V>, Collection<E>> view) { super(map, view); }

        public SequencedSet<E> reversed() { return new OfSet<>(map.reversed(), view); }
        public boolean equals(Object other) { return view.apply(map).equals(other); }
        public int hashCode() { return view.apply(map).hashCode(); }
    }
}
