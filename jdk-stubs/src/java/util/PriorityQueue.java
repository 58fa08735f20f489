package java.util;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A binary heap: no element is less than the one at (index - 1) / 2. */
@SuppressWarnings({"unchecked", "serial"})
public class PriorityQueue<E> extends AbstractQueue<E> implements Serializable {
    private static final long serialVersionUID = -7720805057305804111L;

    private transient Object[] heap;
    private transient int modCount;
    private int size;
    private final Comparator<? super E> comparator;

    public PriorityQueue() { this(11, null); }
    public PriorityQueue(int capacity) { this(capacity, null); }
    public PriorityQueue(Comparator<? super E> comparator) { this(11, comparator); }
    public PriorityQueue(PriorityQueue<? extends E> source) { this((Collection<? extends E>) source); }
    public PriorityQueue(SortedSet<? extends E> source) { this((Collection<? extends E>) source); }

    public PriorityQueue(int capacity, Comparator<? super E> comparator) {
        if (capacity < 1) throw new IllegalArgumentException();
        this.comparator = comparator;
        heap = new Object[capacity];
    }

    public PriorityQueue(Collection<? extends E> source) {
        comparator = source instanceof SortedSet ? ((SortedSet<E>) source).comparator()
                : source instanceof PriorityQueue ? ((PriorityQueue<E>) source).comparator() : null;
        fill(source.toArray(), source instanceof SortedSet || source instanceof PriorityQueue);
    }

    private void fill(Object[] elements) { fill(elements, false); }

    private void fill(Object[] elements, boolean isInOrder) {
        if (heap == null || heap.length < elements.length) heap = new Object[Math.max(elements.length, 1)];
        else Arrays.fill(heap, 0, size, null);
        size = elements.length;
        System.arraycopy(elements, 0, heap, 0, size);
        // In their natural order, comparing them finds a null.
        if (size == 1 || comparator != null) for (Object element : elements) Objects.requireNonNull(element);
        for (int i = size / 2 - 1; i >= 0 && !isInOrder; i--) siftDown(i, (E) heap[i]);
        modCount++;
    }

    private int compare(Object a, Object b) {
        return comparator == null ? ((Comparable<Object>) a).compareTo(b) : comparator.compare((E) a, (E) b);
    }

    private void siftUp(int index, E element) {
        while (index > 0) {
            int parent = index - 1 >> 1;
            if (compare(element, heap[parent]) >= 0) break;
            heap[index] = heap[parent];
            index = parent;
        }
        heap[index] = element;
    }

    private void siftDown(int index, E element) {
        Object[] array = heap;
        for (int firstLeaf = size >> 1; index < firstLeaf; ) {
            int child = 2 * index + 1;
            if (child + 1 < size && compare(array[child], array[child + 1]) > 0) child++;
            if (compare(element, array[child]) <= 0) break;
            array[index] = array[child];
            index = child;
        }
        array[index] = element;
    }

    public int size() { return size; }
    public boolean isEmpty() { return size == 0; }
    public Comparator<? super E> comparator() { return comparator; }
    public E peek() { return (E) heap[0]; }
    public boolean add(E element) { return offer(element); }
    public void clear() { fill(new Object[0]); }
    public Iterator<E> iterator() { return new Itr(); }

    public boolean offer(E element) {
        Objects.requireNonNull(element);
        modCount++;
        if (size == heap.length) heap = Arrays.copyOf(heap, size + (size < 64 ? size + 2 : size / 2));
        // The cast makes even the first element fail if it has no natural order.
        siftUp(size, comparator == null ? (E) (Comparable<?>) element : element);
        size++;
        return true;
    }

    public E poll() {
        E least = (E) heap[0];
        if (least != null) removeAt(0);
        return least;
    }

    /** Fills the gap with the last element, and returns that if it moved up past the gap. */
    private E removeAt(int index) {
        modCount++;
        E last = (E) heap[--size];
        heap[size] = null;
        if (index == size) return null;
        siftDown(index, last);
        if (heap[index] != last) return null;
        siftUp(index, last);
        return heap[index] == last ? null : last;
    }

    boolean filter(Collection<?> others, boolean contained) {
        return removeIf(element -> others.contains(element) == contained);
    }

    public boolean removeIf(Predicate<? super E> filter) {
        Objects.requireNonNull(filter);
        modCount++;
        List<E> kept = new ArrayList<>();
        forEach(element -> {
            if (!filter.test(element)) kept.add(element);
        });
        boolean changed = kept.size() < size;
        if (changed) fill(kept.toArray());
        return changed;
    }

    public void forEach(Consumer<? super E> action) {
        Objects.requireNonNull(action);
        int expectedCount = modCount;
        Object[] array = heap;
        for (int i = 0, end = size; i < end; i++) action.accept((E) array[i]);
        if (modCount != expectedCount) throw new ConcurrentModificationException();
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        out.defaultWriteObject();
        out.writeInt(Math.max(2, size + 1));
        for (E element : this) out.writeObject(element);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        in.readInt();
        Object[] elements = new Object[size];
        for (int i = 0; i < size; i++) elements[i] = in.readObject();
        fill(elements);
    }

    private final class Itr implements Iterator<E> {
        private int next;
        private int last = -1;
        private int expectedCount = modCount;
        /** Elements that a removal moved into the part that was already visited. */
        private ArrayDeque<E> missed;

        public boolean hasNext() { return next < size || missed != null && !missed.isEmpty(); }

        public E next() {
            if (modCount != expectedCount) throw new ConcurrentModificationException();
            if (!hasNext()) throw new NoSuchElementException();
            if (next < size) return (E) heap[last = next++];
            E element = missed.poll();
            last = 0;
            while (heap[last] != element) last++;
            return element;
        }

        public void remove() {
            if (modCount != expectedCount) throw new ConcurrentModificationException();
            if (last < 0) throw new IllegalStateException();
            E moved = removeAt(last);
            if (last == next - 1 && moved == null) {
                next--;
            } else if (last == next - 1) {
                if (missed == null) missed = new ArrayDeque<>();
                missed.add(moved);
            }
            last = -1;
            expectedCount = modCount;
        }
    }
}
