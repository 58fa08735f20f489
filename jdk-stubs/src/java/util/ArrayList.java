package java.util;

import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** A list in an array that grows by half when it is full. */
@SuppressWarnings("unchecked")
public class ArrayList<E> extends AbstractList<E> implements List<E>, RandomAccess, Cloneable, Serializable {
    private static final long serialVersionUID = 8683452581122892189L;

    private static final Object[] NONE = {};
    private static final int FIRST_CAPACITY = 10;

    private transient Object[] elementData = NONE;
    private int size;

    public ArrayList() {}

    public ArrayList(int capacity) {
        if (capacity < 0) throw new IllegalArgumentException("Illegal Capacity: " + capacity);
        elementData = new Object[capacity];
    }

    public ArrayList(Collection<? extends E> elements) {
        Object[] source = elements.toArray();
        size = source.length;
        elementData = new Object[size];
        System.arraycopy(source, 0, elementData, 0, size);
    }

    public int size() { return size; }
    public boolean isEmpty() { return size == 0; }
    public boolean contains(Object element) { return indexOf(element) >= 0; }
    public void trimToSize() { elementData = copy(size); }
    public Object[] toArray() { return copy(size); }
    public Iterator<E> iterator() { return new Itr(0); }
    public ListIterator<E> listIterator(int index) { return new Itr(checkPosition(index, size)); }
    public boolean addAll(Collection<? extends E> elements) { return insert(size, elements.toArray()); }

    public boolean addAll(int index, Collection<? extends E> elements) {
        return insert(checkPosition(index, size), elements.toArray());
    }

    public void clear() { cut(0, size); }

    private Object[] copy(int capacity) {
        Object[] array = new Object[capacity];
        System.arraycopy(elementData, 0, array, 0, size);
        return array;
    }

    public void ensureCapacity(int capacity) {
        if (capacity > elementData.length) grow(capacity);
    }

    private void grow(int needed) {
        elementData = copy(Math.max(Math.max(needed, FIRST_CAPACITY), elementData.length + (elementData.length >> 1)));
    }

    private IndexOutOfBoundsException badIndex(int index) { return Objects.outOfBounds("Index " + index, size); }

    public E get(int index) {
        if (index < 0 || index >= size) throw badIndex(index);
        return (E) elementData[index];
    }

    public E set(int index, E element) {
        if (index < 0 || index >= size) throw badIndex(index);
        E old = (E) elementData[index];
        elementData[index] = element;
        return old;
    }

    public boolean add(E element) {
        modCount++;
        int end = size;
        if (end == elementData.length) grow(end + 1);
        elementData[end] = element;
        size = end + 1;
        return true;
    }

    public void add(int index, E element) {
        checkPosition(index, size);
        modCount++;
        if (size == elementData.length) grow(size + 1);
        System.arraycopy(elementData, index, elementData, index + 1, size - index);
        elementData[index] = element;
        size++;
    }

    private boolean insert(int index, Object[] added) {
        modCount++;
        if (added.length > elementData.length - size) grow(size + added.length);
        System.arraycopy(elementData, index, elementData, index + added.length, size - index);
        System.arraycopy(added, 0, elementData, index, added.length);
        size += added.length;
        return added.length > 0;
    }

    public E remove(int index) {
        if (index < 0 || index >= size) throw badIndex(index);
        E old = (E) elementData[index];
        modCount++;
        int last = --size;
        if (index < last) System.arraycopy(elementData, index + 1, elementData, index, last - index);
        elementData[last] = null;
        return old;
    }

    public boolean remove(Object element) {
        int index = indexOf(element);
        if (index >= 0) cut(index, index + 1);
        return index >= 0;
    }

    protected void removeRange(int from, int to) { cut(Objects.checkFromToIndex(from, to, size), to); }

    private void cut(int from, int to) {
        modCount++;
        Object[] array = elementData;
        int oldSize = size;
        System.arraycopy(array, to, array, from, oldSize - to);
        size -= to - from;
        for (int i = size; i < oldSize; i++) array[i] = null;
    }

    boolean filter(Collection<?> others, boolean contained) {
        int kept = 0;
        int next = 0;
        try {
            for (; next < size; next++) {
                if (others.contains(elementData[next]) != contained) elementData[kept++] = elementData[next];
            }
        } finally {
            if (kept < next) cut(kept, next);
        }
        return kept < next;
    }

    public void replaceAll(UnaryOperator<E> operator) {
        Objects.requireNonNull(operator);
        int expectedCount = modCount;
        Object[] array = elementData;
        for (int i = 0; i < size && modCount == expectedCount; i++) array[i] = operator.apply((E) array[i]);
        checkUnchanged(expectedCount);
        modCount++;
    }

    /** Tests every element before it moves any, so that the filter sees the list as it was. */
    public boolean removeIf(Predicate<? super E> filter) {
        Objects.requireNonNull(filter);
        int expectedCount = modCount;
        boolean[] unwanted = new boolean[size];
        for (int i = 0; i < unwanted.length; i++) unwanted[i] = filter.test((E) elementData[i]);
        checkUnchanged(expectedCount);
        int kept = 0;
        for (int i = 0; i < unwanted.length; i++) {
            if (!unwanted[i]) elementData[kept++] = elementData[i];
        }
        if (kept == size) return false;
        cut(kept, size);
        return true;
    }

    public int indexOf(Object element) {
        Object[] array = elementData;
        for (int i = 0, end = size; i < end; i++) {
            if (element == null ? array[i] == null : element.equals(array[i])) return i;
        }
        return -1;
    }

    public void forEach(Consumer<? super E> action) {
        Objects.requireNonNull(action);
        int expectedCount = modCount;
        for (int i = 0; i < size && modCount == expectedCount; i++) action.accept((E) elementData[i]);
        checkUnchanged(expectedCount);
    }

    public void sort(Comparator<? super E> order) {
        int expectedCount = modCount;
        MergeSort.sort((E[]) elementData, 0, size, order);
        checkUnchanged(expectedCount);
        modCount++;
    }

    public Object clone() {
        try {
            ArrayList<?> twin = (ArrayList<?>) super.clone();
            twin.elementData = copy(size);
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
        in.readInt();
        int count = size;
        if (count < 0) throw new InvalidObjectException("Invalid size: " + count);
        elementData = NONE;
        for (size = 0; size < count; size++) {
            if (size == elementData.length) grow(size + 1);
            Object element = in.readObject();
            elementData[size] = element;
        }
    }

    /** Takes the steps of a for-each loop without further calls. */
    private final class Itr extends Cursor {
        Itr(int index) { super(index); }

        public boolean hasNext() { return next != size; }

        public E next() {
            if (modCount != expectedCount) throw new ConcurrentModificationException();
            int index = next;
            if (index >= size) throw new NoSuchElementException();
            next = index + 1;
            last = index;
            return (E) elementData[index];
        }
    }
}
