package java.util;

/** A queue's throwing methods in terms of those that answer with null or false. */
public abstract class AbstractQueue<E> extends AbstractCollection<E> implements Queue<E> {
    protected AbstractQueue() {}

    public boolean add(E element) {
        if (!offer(element)) throw new IllegalStateException("Queue full");
        return true;
    }

    public E remove() { return present(poll()); }
    public E element() { return present(peek()); }

    public void clear() {
        while (!isEmpty()) poll();
    }

    static <E> E present(E element) {
        if (element == null) throw new NoSuchElementException();
        return element;
    }
}
