package java.util;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;

/** A doubly linked list: a ring of nodes around one that holds no element. */
public class LinkedList<E> extends AbstractSequentialList<E> implements List<E>, Deque<E>, Cloneable, Serializable {
    private static final long serialVersionUID = 876323262645176354L;

    private static final class Node<E> {
        E item;
        Node<E> previous = this;
        Node<E> next = this;
    }

    private transient Node<E> ring = new Node<>();
    private transient int size;

    public LinkedList() {}
    public LinkedList(Collection<? extends E> elements) { addAll(elements); }

    private void linkBefore(Node<E> next, E element) {
        Node<E> node = new Node<>();
        node.item = element;
        node.next = next;
        node.previous = next.previous;
        next.previous.next = node;
        next.previous = node;
        size++;
        modCount++;
    }

    private E unlink(Node<E> node) {
        node.previous.next = node.next;
        node.next.previous = node.previous;
        size--;
        modCount++;
        return node.item;
    }

    /** The node at this position, reached from the nearer end; the ring's own node for the size. */
    private Node<E> node(int index) {
        Node<E> node = ring;
        if (index < size / 2) {
            for (int i = 0; i <= index; i++) node = node.next;
        } else {
            for (int i = size; i > index; i--) node = node.previous;
        }
        return node;
    }

    // Everything at the ends goes through these three, so a reversed view need only turn them around.
    void addEnd(boolean first, E element) { linkBefore(first ? ring.next : ring, element); }
    E peekEnd(boolean first) { return first ? ring.next.item : ring.previous.item; }
    E pollEnd(boolean first) { return size == 0 ? null : unlink(first ? ring.next : ring.previous); }

    private boolean nonEmpty(boolean first) {
        if (size() == 0) throw new NoSuchElementException();
        return first;
    }

    public int size() { return size; }
    public void addFirst(E element) { addEnd(true, element); }
    public E getFirst() { return peekEnd(nonEmpty(true)); }
    public E removeFirst() { return pollEnd(nonEmpty(true)); }
    public E peekFirst() { return peekEnd(true); }
    public E pollFirst() { return pollEnd(true); }
    public void addLast(E element) { addEnd(false, element); }
    public E getLast() { return peekEnd(nonEmpty(false)); }
    public E removeLast() { return pollEnd(nonEmpty(false)); }
    public E peekLast() { return peekEnd(false); }
    public E pollLast() { return pollEnd(false); }
    public E peek() { return peekEnd(true); }
    public E poll() { return pollEnd(true); }
    public E element() { return getFirst(); }
    public E remove() { return removeFirst(); }
    public E pop() { return removeFirst(); }
    public void push(E element) { addFirst(element); }
    public boolean offer(E element) { return add(element); }
    public boolean addAll(Collection<? extends E> elements) { return addAll(size(), elements); }
    public boolean removeFirstOccurrence(Object element) { return remove(element); }
    public boolean removeLastOccurrence(Object element) { return removeFirstOf(descendingIterator(), element); }
    public ListIterator<E> listIterator(int index) { return new ListItr(checkPosition(index, size), false); }
    public Iterator<E> descendingIterator() { return reversed().iterator(); }
    public LinkedList<E> reversed() { return new Reversed<>(this); }

    public boolean add(E element) {
        addEnd(false, element);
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

    public void clear() {
        ring.next = ring.previous = ring;
        size = 0;
        modCount++;
    }

    @SuppressWarnings("unchecked")
    public Object clone() {
        try {
            LinkedList<E> twin = (LinkedList<E>) super.clone();
            twin.ring = new Node<>();
            twin.size = 0;
            for (E element : this) twin.linkBefore(twin.ring, element);
            return twin;
        } catch (CloneNotSupportedException e) {
            throw new InternalError(e);
        }
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        out.defaultWriteObject();
        writeElements(out);
    }

    @SuppressWarnings("unchecked")
    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        ring = new Node<>();
        for (int count = in.readInt(); count > 0; count--) linkBefore(ring, (E) in.readObject());
    }

    private final class ListItr implements ListIterator<E> {
        private final boolean backwards;
        private Node<E> next;
        private Node<E> last;
        private int index;
        private int expectedCount = modCount;

        ListItr(int index, boolean backwards) {
            this.index = index;
            this.backwards = backwards;
            next = backwards ? node(size - index).previous : node(index);
        }

        public boolean hasNext() { return index < size; }
        public boolean hasPrevious() { return index > 0; }
        public int nextIndex() { return index; }
        public int previousIndex() { return index - 1; }
        public void set(E element) { current().item = element; }

        public E next() {
            checkUnchanged(expectedCount);
            if (index >= size) throw new NoSuchElementException();
            last = next;
            next = backwards ? next.previous : next.next;
            index++;
            return last.item;
        }

        public E previous() {
            checkUnchanged(expectedCount);
            if (index == 0) throw new NoSuchElementException();
            last = next = backwards ? next.next : next.previous;
            index--;
            return last.item;
        }

        private Node<E> current() {
            checkUnchanged(expectedCount);
            if (last == null) throw new IllegalStateException();
            return last;
        }

        public void remove() {
            unlink(current());
            if (last == next) next = backwards ? next.previous : next.next;
            else index--;
            last = null;
            expectedCount = modCount;
        }

        public void add(E element) {
            checkUnchanged(expectedCount);
            linkBefore(backwards ? next.next : next, element);
            index++;
            last = null;
            expectedCount = modCount;
        }
    }

    @SuppressWarnings("serial")
    private static final class Reversed<E> extends LinkedList<E> {
        private final LinkedList<E> base;

        Reversed(LinkedList<E> base) { this.base = base; }

        void addEnd(boolean first, E element) { base.addEnd(!first, element); }
        E peekEnd(boolean first) { return base.peekEnd(!first); }
        E pollEnd(boolean first) { return base.pollEnd(!first); }

        public int size() { return base.size(); }
        public void clear() { base.clear(); }
        public ListIterator<E> listIterator(int index) { return base.new ListItr(checkPosition(index, size()), true); }
        public LinkedList<E> reversed() { return base; }
        public Object clone() { return new LinkedList<>(this); }
    }
}
