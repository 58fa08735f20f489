package java.util;

/** A queue with two ends. */
public interface Deque<E> extends Queue<E>, SequencedCollection<E> {
    void addFirst(E element);
    boolean offerFirst(E element);
    E removeFirst();
    E pollFirst();
    E getFirst();
    E peekFirst();
    boolean removeFirstOccurrence(Object element);
    void addLast(E element);
    boolean offerLast(E element);
    E removeLast();
    E pollLast();
    E getLast();
    E peekLast();
    boolean removeLastOccurrence(Object element);
    void push(E element);
    E pop();
    Iterator<E> descendingIterator();

    default Deque<E> reversed() { return new ReversedViews.OfDeque<>(this); }
}
