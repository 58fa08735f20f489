package java.util;

/** Lists and deques seen from the other end. */
final class ReversedViews {
    private ReversedViews() {}

    static final class OfList<E> extends AbstractList<E> {
        private final List<E> base;

        OfList(List<E> base) { this.base = base; }

        private int mirror(int index) { return size() - 1 - Objects.checkIndex(index, size()); }

        public int size() { return base.size(); }
        public E get(int index) { return base.get(mirror(index)); }
        public E set(int index, E element) { return base.set(mirror(index), element); }
        public E remove(int index) { return base.remove(mirror(index)); }
        public void add(int index, E element) { base.add(size() - checkPosition(index, size()), element); }
        public List<E> reversed() { return base; }
    }

    static final class OfDeque<E> extends AbstractQueue<E> implements Deque<E> {
        private final Deque<E> base;

        OfDeque(Deque<E> base) { this.base = base; }

        public void addFirst(E element) { base.addLast(element); }
        public boolean offerFirst(E element) { return base.offerLast(element); }
        public E removeFirst() { return base.removeLast(); }
        public E pollFirst() { return base.pollLast(); }
        public E getFirst() { return base.getLast(); }
        public E peekFirst() { return base.peekLast(); }
        public boolean removeFirstOccurrence(Object element) { return base.removeLastOccurrence(element); }
        public void addLast(E element) { base.addFirst(element); }
        public boolean offerLast(E element) { return base.offerFirst(element); }
        public E removeLast() { return base.removeFirst(); }
        public E pollLast() { return base.pollFirst(); }
        public E getLast() { return base.getFirst(); }
        public E peekLast() { return base.peekFirst(); }
        public boolean removeLastOccurrence(Object element) { return base.removeFirstOccurrence(element); }
        public boolean offer(E element) { return offerLast(element); }
        public E poll() { return pollFirst(); }
        public E peek() { return peekFirst(); }
        public void push(E element) { addFirst(element); }
        public E pop() { return removeFirst(); }
        public int size() { return base.size(); }
        public void clear() { base.clear(); }
        public Iterator<E> iterator() { return base.descendingIterator(); }
        public Iterator<E> descendingIterator() { return base.iterator(); }
        public Deque<E> reversed() { return base; }
    }
}
