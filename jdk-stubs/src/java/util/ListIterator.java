package java.util;

/** A cursor between the elements of a list. */
public interface ListIterator<E> extends Iterator<E> {
    boolean hasPrevious();
    E previous();
    int nextIndex();
    int previousIndex();
    void remove();
    void set(E element);
    void add(E element);
}
