package java.util;

/** A list in terms of its ListIterator. */
public abstract class AbstractSequentialList<E> extends AbstractList<E> {
    protected AbstractSequentialList() {}

    public abstract ListIterator<E> listIterator(int index);

    public Iterator<E> iterator() { return listIterator(0); }
    public E get(int index) { return before(index).next(); }
    public void add(int index, E element) { listIterator(index).add(element); }

    private ListIterator<E> before(int index) {
        if (index == size()) throw new IndexOutOfBoundsException("Index: " + index + ", Size: " + index);
        return listIterator(index);
    }

    public E set(int index, E element) {
        ListIterator<E> cursor = before(index);
        E old = cursor.next();
        cursor.set(element);
        return old;
    }

    public E remove(int index) {
        ListIterator<E> cursor = before(index);
        E old = cursor.next();
        cursor.remove();
        return old;
    }

    @SuppressWarnings("unchecked")
    public boolean addAll(int index, Collection<? extends E> elements) {
        ListIterator<E> cursor = listIterator(index);
        Object[] added = elements.toArray();
        for (Object element : added) cursor.add((E) element);
        return added.length > 0;
    }
}
