package java.util;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * A deque in a circular array. Unused slots hold null, and there is always one.
 * An iterator notices a change only by an empty slot, so the array grows and closes gaps as a JDK's does.
 */
@SuppressWarnings("unchecked")
public class ArrayDeque<E> extends AbstractCollection<E> implements Deque<E>, Cloneable, Serializable {
    private static final long serialVersionUID = 2340985798034038923L;

    private transient Object[] elements;
    private transient int head;
    private transient int size;

    public ArrayDeque() { this(16); }

    public ArrayDeque(int capacity) {
        elements = new Object[Math.min(Math.max(capacity, 0), Integer.MAX_VALUE - 1) + 1];
    }

    public ArrayDeque(Collection<? extends E> source) {
        this(source.size());
        for (E element : source) addLast(element);
    }

    private int slot(int index) { return wrapped(head + index); }

    private int wrapped(int at) {
        return at >= elements.length ? at - elements.length : at < 0 ? at + elements.length : at;
    }

    private void grow(int needed) {
        Object[] old = elements;
        int growth = Math.max(needed, old.length < 64 ? old.length + 2 : old.length / 2);
        int shift = head + size >= old.length ? growth : 0;
        elements = new Object[old.length + growth];
        System.arraycopy(old, 0, elements, 0, head);
        System.arraycopy(old, head, elements, head + shift, old.length - head);
        head += shift;
    }

    public void addFirst(E element) {
        if (element == null) throw new NullPointerException();
        elements[head = slot(-1)] = element;
        if (++size == elements.length) grow(1);
    }

    public void addLast(E element) {
        if (element == null) throw new NullPointerException();
        elements[slot(size)] = element;
        if (++size == elements.length) grow(1);
    }

    public boolean addAll(Collection<? extends E> source) {
        int before = size;
        if (size + source.size() >= elements.length) grow(size + source.size() + 1 - elements.length);
        source.forEach(this::addLast);
        return size > before;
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
    public Iterator<E> iterator() { return new Itr(0, 1); }
    public Iterator<E> descendingIterator() { return new Itr(size - 1, -1); }

    public void clear() {
        while (size > 0) elements[slot(--size)] = null;
        head = 0;
    }

    public void forEach(Consumer<? super E> action) {
        Objects.requireNonNull(action);
        Object[] array = elements;
        int end = slot(size);
        for (int at = head; at != end; at = (at + 1) % array.length) action.accept((E) array[at]);
        if (slot(size) != end) throw new ConcurrentModificationException();
    }

    boolean filter(Collection<?> others, boolean contained) {
        return removeIf(element -> others.contains(element) == contained);
    }

    public boolean removeIf(Predicate<? super E> filter) {
        Objects.requireNonNull(filter);
        List<E> kept = new ArrayList<>();
        forEach(element -> {
            if (!filter.test(element)) kept.add(element);
        });
        if (kept.size() == size) return false;
        while (size > 0) elements[slot(--size)] = null;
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
        elements = new Object[1];
        for (int count = in.readInt(); count > 0; count--) addLast((E) in.readObject());
    }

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
            slot = wrapped(slot + step);
            return (E) elements[last];
        }

        /** Closes the gap from the nearer end. */
        public void remove() {
            if (last < 0) throw new IllegalStateException();
            int side = wrapped(last - head) < wrapped(slot(size - 1) - last) ? -1 : 1;
            int end = side < 0 ? head : slot(size - 1);
            for (int gap = last; gap != end; gap = wrapped(gap + side)) elements[gap] = elements[wrapped(gap + side)];
            elements[end] = null;
            if (side < 0) head = slot(1);
            if (side == step) slot = last;
            size = size > 0 ? size - 1 : elements.length - 1;
            last = -1;
        }
    }
}
