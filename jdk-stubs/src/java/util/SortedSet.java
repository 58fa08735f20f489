package java.util;

import cortado.internal.Unsupported;

/** A set that is kept in order. */
public interface SortedSet<E> extends Set<E>, SequencedSet<E> {
    Comparator<? super E> comparator();
    E first();
    E last();
    SortedSet<E> subSet(E from, E to);
    SortedSet<E> headSet(E to);
    SortedSet<E> tailSet(E from);

    default E getFirst() { return first(); }
    default E getLast() { return last(); }
    default SortedSet<E> reversed() { throw Unsupported.feature("Reversing a SortedSet that is not a NavigableSet"); }

    default E removeLast() {
        E last = last();
        remove(last);
        return last;
    }
}
