package java.util;

/** The older form of Iterator. */
public interface Enumeration<E> {
    boolean hasMoreElements();
    E nextElement();

    default Iterator<E> asIterator() {
        return new Iterator<>() {
            public boolean hasNext() { return hasMoreElements(); }
            public E next() { return nextElement(); }
        };
    }
}
