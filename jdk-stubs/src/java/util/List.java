package java.util;

import java.util.function.UnaryOperator;

/** A sequence of elements with indexes. */
public interface List<E> extends SequencedCollection<E> {
    E get(int index);
    E set(int index, E element);
    void add(int index, E element);
    boolean addAll(int index, Collection<? extends E> elements);
    E remove(int index);
    int indexOf(Object element);
    int lastIndexOf(Object element);
    ListIterator<E> listIterator();
    ListIterator<E> listIterator(int index);
    List<E> subList(int from, int to);

    default void addFirst(E element) { add(0, element); }
    default void addLast(E element) { add(element); }
    default E getFirst() { return get(Collections.nonEmpty(this, 0)); }
    default E getLast() { return get(Collections.nonEmpty(this, size() - 1)); }
    default E removeFirst() { return remove(Collections.nonEmpty(this, 0)); }
    default E removeLast() { return remove(Collections.nonEmpty(this, size() - 1)); }
    default List<E> reversed() { return new ReversedViews.OfList<>(this); }

    default void replaceAll(UnaryOperator<E> operator) {
        Objects.requireNonNull(operator);
        for (ListIterator<E> cursor = listIterator(); cursor.hasNext(); ) cursor.set(operator.apply(cursor.next()));
    }

    @SuppressWarnings("unchecked")
    default void sort(Comparator<? super E> order) {
        E[] sorted = (E[]) toArray();
        Arrays.sort(sorted, order);
        Collections.overwrite(this, sorted);
    }

    static <E> List<E> of() { return ImmutableCollections.list(); }
    static <E> List<E> of(E e1) { return ImmutableCollections.list(new Object[] {e1}); }
    static <E> List<E> of(E e1, E e2) { return ImmutableCollections.list(e1, e2); }
    static <E> List<E> of(E e1, E e2, E e3) { return ImmutableCollections.list(e1, e2, e3); }
    static <E> List<E> of(E e1, E e2, E e3, E e4) { return ImmutableCollections.list(e1, e2, e3, e4); }
    static <E> List<E> of(E e1, E e2, E e3, E e4, E e5) { return ImmutableCollections.list(e1, e2, e3, e4, e5); }

    static <E> List<E> of(E e1, E e2, E e3, E e4, E e5, E e6) {
        return ImmutableCollections.list(e1, e2, e3, e4, e5, e6);
    }

    static <E> List<E> of(E e1, E e2, E e3, E e4, E e5, E e6, E e7) {
        return ImmutableCollections.list(e1, e2, e3, e4, e5, e6, e7);
    }

    static <E> List<E> of(E e1, E e2, E e3, E e4, E e5, E e6, E e7, E e8) {
        return ImmutableCollections.list(e1, e2, e3, e4, e5, e6, e7, e8);
    }

    static <E> List<E> of(E e1, E e2, E e3, E e4, E e5, E e6, E e7, E e8, E e9) {
        return ImmutableCollections.list(e1, e2, e3, e4, e5, e6, e7, e8, e9);
    }

    static <E> List<E> of(E e1, E e2, E e3, E e4, E e5, E e6, E e7, E e8, E e9, E e10) {
        return ImmutableCollections.list(e1, e2, e3, e4, e5, e6, e7, e8, e9, e10);
    }

    @SafeVarargs
    @SuppressWarnings("varargs")
    static <E> List<E> of(E... elements) {
        return ImmutableCollections.list(Arrays.copyOf(elements, elements.length, Object[].class));
    }

    @SuppressWarnings("unchecked")
    static <E> List<E> copyOf(Collection<? extends E> source) {
        return source instanceof ImmutableCollections.ListN ? (List<E>) source : (List<E>) of(source.toArray());
    }
}
