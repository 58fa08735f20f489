package java.util;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The older, synchronized list in an array. */
@SuppressWarnings({"unchecked", "serial"})
public class Vector<E> extends AbstractList<E> implements List<E>, RandomAccess, Cloneable, Serializable {
    private static final long serialVersionUID = -2767605614048989439L;

    protected Object[] elementData;
    protected int elementCount;
    protected int capacityIncrement;

    public Vector() { this(10); }
    public Vector(int capacity) { this(capacity, 0); }

    public Vector(int capacity, int increment) {
        if (capacity < 0) throw new IllegalArgumentException("Illegal Capacity: " + capacity);
        elementData = new Object[capacity];
        capacityIncrement = increment;
    }

    public Vector(Collection<? extends E> elements) {
        elementData = new ArrayList<>(elements).toArray();
        elementCount = elementData.length;
    }

    public synchronized int size() { return elementCount; }
    public synchronized boolean isEmpty() { return elementCount == 0; }
    public synchronized int capacity() { return elementData.length; }
    public synchronized void trimToSize() { elementData = toArray(); }
    public synchronized Object[] toArray() { return Arrays.copyOf(elementData, elementCount); }
    public synchronized void copyInto(Object[] target) { System.arraycopy(elementData, 0, target, 0, elementCount); }
    public synchronized E get(int index) { return (E) elementData[checked(index)]; }
    public synchronized E firstElement() { return getFirst(); }
    public synchronized E lastElement() { return getLast(); }
    public synchronized void addElement(E element) { insert(elementCount, element); }
    public synchronized void add(int index, E element) { insert(index, element); }
    public synchronized void clear() { removeRange(0, elementCount); }
    public synchronized boolean addAll(Collection<? extends E> elements) { return addAll(elementCount, elements); }

    public synchronized boolean addAll(int index, Collection<? extends E> elements) {
        return super.addAll(index, new ArrayList<>(elements));
    }

    public synchronized boolean remove(Object element) { return super.remove(element); }
    public synchronized boolean removeAll(Collection<?> elements) { return super.removeAll(elements); }
    public synchronized boolean retainAll(Collection<?> elements) { return super.retainAll(elements); }
    public synchronized boolean removeIf(Predicate<? super E> filter) { return super.removeIf(filter); }
    public synchronized void forEach(Consumer<? super E> action) { super.forEach(action); }

    public synchronized void sort(Comparator<? super E> order) {
        Arrays.sort((E[]) elementData, 0, elementCount, order);
    }

    public synchronized int lastIndexOf(Object element) { return super.lastIndexOf(element); }
    public synchronized int lastIndexOf(Object element, int from) { return subList(0, from + 1).lastIndexOf(element); }
    public synchronized boolean equals(Object other) { return super.equals(other); }
    public synchronized int hashCode() { return super.hashCode(); }
    public synchronized String toString() { return super.toString(); }
    public int indexOf(Object element) { return indexOf(element, 0); }
    public boolean contains(Object element) { return indexOf(element, 0) >= 0; }
    public void setElementAt(E element, int index) { set(index, element); }
    public void insertElementAt(E element, int index) { add(index, element); }
    public void removeElementAt(int index) { remove(index); }
    public boolean removeElement(Object element) { return remove(element); }
    public void removeAllElements() { clear(); }
    public Enumeration<E> elements() { return Collections.enumeration(new ArrayList<>(this)); }

    private int checked(int index) {
        if (index >= elementCount) throw new ArrayIndexOutOfBoundsException(index);
        return index;
    }

    public synchronized E elementAt(int index) {
        if (index >= elementCount) throw new ArrayIndexOutOfBoundsException(index + " >= " + elementCount);
        return (E) elementData[index];
    }

    public synchronized int indexOf(Object element, int from) {
        for (int i = from; i < elementCount; i++) {
            if (Objects.equals(element, elementData[i])) return i;
        }
        return -1;
    }

    public synchronized void ensureCapacity(int needed) {
        int capacity = elementData.length;
        if (needed <= capacity) return;
        elementData = Arrays.copyOf(
                elementData, Math.max(needed, capacity + (capacityIncrement > 0 ? capacityIncrement : capacity)));
    }

    public synchronized void setSize(int size) {
        if (size < 0) throw new ArrayIndexOutOfBoundsException(size);
        ensureCapacity(size);
        removeRange(Math.min(size, elementCount), elementCount);
        elementCount = size;
    }

    public synchronized E set(int index, E element) {
        E old = (E) elementData[checked(index)];
        elementData[index] = element;
        return old;
    }

    public synchronized boolean add(E element) {
        insert(elementCount, element);
        return true;
    }

    private void insert(int index, E element) {
        if (index > elementCount) throw new ArrayIndexOutOfBoundsException(index + " > " + elementCount);
        modCount++;
        if (elementCount == elementData.length) ensureCapacity(elementCount + 1);
        if (index < elementCount) System.arraycopy(elementData, index, elementData, index + 1, elementCount - index);
        elementData[index] = element;
        elementCount++;
    }

    public synchronized E remove(int index) {
        E old = (E) elementData[checked(index)];
        removeRange(index, index + 1);
        return old;
    }

    protected synchronized void removeRange(int from, int to) {
        modCount++;
        if (to < elementCount) System.arraycopy(elementData, to, elementData, from, elementCount - to);
        for (int i = from; i < to; i++) elementData[--elementCount] = null;
    }

    public synchronized Object clone() {
        try {
            Vector<?> twin = (Vector<?>) super.clone();
            twin.elementData = toArray();
            return twin;
        } catch (CloneNotSupportedException e) {
            throw new InternalError(e);
        }
    }

    private synchronized void writeObject(ObjectOutputStream out) throws IOException { out.defaultWriteObject(); }
}
