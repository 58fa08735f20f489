package java.util;

/** A collection that hands out its elements one at a time. */
public interface Queue<E> extends Collection<E> {
    boolean offer(E element);
    E remove();
    E poll();
    E element();
    E peek();
}
