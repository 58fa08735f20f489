package java.util;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.function.Predicate;

/** A deque in a circular array whose length is a power of two. Unused slots hold null. */
@SuppressWarnings("unchecked")
public class ArrayDeque<E> extends AbstractCollection<E> implements Deque<E>, Cloneable, Serializable {
    private static final long serialVersionUID = 2340985798034038923L;

    private transient Object[] elements;
    private transient int head;
    private transient int size;

    public ArrayDeque() { elements = new Object[16]; }
    public ArrayDeque(int capacity) { elements = new Object[HashMap.powerOfTwoFor(capacity)]; }

    public ArrayDeque(Collection<? extends E> source) {
        this(source.size());
        for (E element : source) addLast(element);
    }

    private int slot(int index) { return head + index & elements.length - 1; }

    private Object[] copy(int capacity) {
        Object[] array = new Object[capacity];
        int front = Math.min(size, elements.length - head);
        System.arraycopy(elements, head, array, 0, front);
        System.arraycopy(elements, 0, array, front, size - front);
        return array;
    }

    private void grow() {
        elements = copy(2 * size);
        head = 0;
    }

    public void addFirst(E element) {
        if (element == null) throw new NullPointerException();
        if (size == elements.length) grow();
        elements[head = slot(-1)] = element;
        size++;
    }

    public void addLast(E element) {
        if (element == null) throw new NullPointerException();
        if (size == elements.length) grow();
        elements[slot(size++)] = element;
    }

    public E pollFirst() {
        if (size == 0) return null;
        E element = (E) elements[head];
        elements[head] = null;
        head = slot(1);
        size--;
        return element;
    }

    public E pollLast() {
        if (size == 0) return null;
        int slot = slot(--size);
        E element = (E) elements[slot];
        elements[slot] = null;
        return element;
    }

    public boolean add(E element) {
        addLast(element);
        return true;
    }

    public boolean offer(E element) {
        addLast(element);
        return true;
    }

    public boolean offerFirst(E element) {
        addFirst(element);
        return true;
    }

    public boolean offerLast(E element) {
        addLast(element);
        return true;
    }

    public int size() { return size; }
    public boolean isEmpty() { return size == 0; }
    public E peekFirst() { return (E) elements[head]; }
    public E peekLast() { return (E) elements[slot(size - 1)]; }
    public E getFirst() { return AbstractQueue.present(peekFirst()); }
    public E removeFirst() { return AbstractQueue.present(pollFirst()); }
    public E getLast() { return AbstractQueue.present(peekLast()); }
    public E removeLast() { return AbstractQueue.present(pollLast()); }
    public E peek() { return (E) elements[head]; }
    public E poll() { return pollFirst(); }
    public E element() { return getFirst(); }
    public E remove() { return removeFirst(); }
    public E pop() { return AbstractQueue.present(pollFirst()); }
    public void push(E element) { addFirst(element); }
    public boolean removeFirstOccurrence(Object element) { return removeFirstOf(iterator(), element); }
    public boolean removeLastOccurrence(Object element) { return removeFirstOf(descendingIterator(), element); }
    public Object[] toArray() { return copy(size); }
    public Iterator<E> iterator() { return new Itr(0, 1); }
    public Iterator<E> descendingIterator() { return new Itr(size - 1, -1); }

    public void clear() {
        while (size > 0) elements[slot(--size)] = null;
    }

    public boolean removeIf(Predicate<? super E> filter) {
        List<E> kept = new ArrayList<>(this);
        if (!kept.removeIf(filter)) return false;
        clear();
        for (E element : kept) elements[slot(size++)] = element;
        return true;
    }

    public ArrayDeque<E> clone() {
        try {
            ArrayDeque<E> twin = (ArrayDeque<E>) super.clone();
            twin.elements = elements.clone();
            return twin;
        } catch (CloneNotSupportedException e) {
            throw new InternalError(e);
        }
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        out.defaultWriteObject();
        writeElements(out);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        elements = new Object[16];
        for (int count = in.readInt(); count > 0; count--) addLast((E) in.readObject());
    }

    /** Notices a change as a JDK's does: only when a slot that it comes to is empty. */
    private final class Itr implements Iterator<E> {
        private final int step;
        private int slot;
        private int remaining = size;
        private int last = -1;

        Itr(int index, int step) {
            this.step = step;
            slot = slot(index);
        }

        public boolean hasNext() { return remaining > 0; }

        public E next() {
            if (remaining == 0) throw new NoSuchElementException();
            if (elements[slot] == null) throw new ConcurrentModificationException();
            remaining--;
            last = slot;
            slot = slot + step & elements.length - 1;
            return (E) elements[last];
        }

        /** Closes the gap with the elements that were already visited. */
        public void remove() {
            if (last < 0) throw new IllegalStateException();
            int end = step > 0 ? head : slot(size - 1);
            for (int gap = last, from; gap != end; gap = from) {
                from = gap - step & elements.length - 1;
                elements[gap] = elements[from];
            }
            elements[end] = null;
            if (step > 0) head = slot(1);
            size--;
            last = -1;
        }
    }
}
