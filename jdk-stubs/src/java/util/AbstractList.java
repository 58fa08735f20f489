package java.util;

/** A list in terms of access by index. */
public abstract class AbstractList<E> extends AbstractCollection<E> implements List<E> {
    /** Counts the changes of size, so that an iterator can tell when the list has changed under it. */
    protected transient int modCount;

    protected AbstractList() {}

    public abstract E get(int index);

    public E set(int index, E element) { throw new UnsupportedOperationException(); }
    public void add(int index, E element) { throw new UnsupportedOperationException(); }
    public E remove(int index) { throw new UnsupportedOperationException(); }
    public void clear() { removeRange(0, size()); }
    public Iterator<E> iterator() { return new Cursor(0); }
    public ListIterator<E> listIterator() { return listIterator(0); }
    public ListIterator<E> listIterator(int index) { return new Cursor(checkPosition(index, size())); }

    /** Checks a position between elements, which unlike an index may equal the size. */
    static int checkPosition(int index, int size) {
        if (index < 0 || index > size) throw new IndexOutOfBoundsException("Index: " + index + ", Size: " + size);
        return index;
    }

    final void checkUnchanged(int expectedCount) {
        if (modCount != expectedCount) throw new ConcurrentModificationException();
    }

    public boolean add(E element) {
        add(size(), element);
        return true;
    }

    public boolean addAll(int index, Collection<? extends E> elements) {
        checkPosition(index, size());
        for (E element : elements) add(index++, element);
        return !elements.isEmpty();
    }

    protected void removeRange(int from, int to) {
        ListIterator<E> cursor = listIterator(from);
        for (int i = from; i < to; i++) {
            cursor.next();
            cursor.remove();
        }
    }

    public int indexOf(Object element) {
        for (ListIterator<E> cursor = listIterator(); cursor.hasNext(); ) {
            if (Objects.equals(element, cursor.next())) return cursor.previousIndex();
        }
        return -1;
    }

    public int lastIndexOf(Object element) {
        for (ListIterator<E> cursor = listIterator(size()); cursor.hasPrevious(); ) {
            if (Objects.equals(element, cursor.previous())) return cursor.nextIndex();
        }
        return -1;
    }

    public List<E> subList(int from, int to) {
        if (from < 0) throw new IndexOutOfBoundsException("fromIndex = " + from);
        if (to > size()) throw new IndexOutOfBoundsException("toIndex = " + to);
        if (from > to) throw new IllegalArgumentException("fromIndex(" + from + ") > toIndex(" + to + ")");
        return new SubList<>(this, from, to);
    }

    public boolean equals(Object other) {
        if (other == this) return true;
        if (!(other instanceof List<?> that) || that.size() != size()) return false;
        Iterator<?> others = that.iterator();
        for (E element : this) {
            if (!Objects.equals(element, others.next())) return false;
        }
        return true;
    }

    public int hashCode() {
        int hash = 1;
        for (E element : this) hash = 31 * hash + (element == null ? 0 : element.hashCode());
        return hash;
    }

    class Cursor implements ListIterator<E> {
        int next;
        /** The index of the element that was last returned, or -1. */
        int last = -1;
        int expectedCount = modCount;

        Cursor(int index) { next = index; }

        public boolean hasNext() { return next != size(); }
        public boolean hasPrevious() { return next != 0; }
        public int nextIndex() { return next; }
        public int previousIndex() { return next - 1; }

        public E next() {
            checkUnchanged(expectedCount);
            if (next >= size()) throw new NoSuchElementException();
            return get(last = next++);
        }

        public E previous() {
            checkUnchanged(expectedCount);
            if (next == 0) throw new NoSuchElementException();
            return get(last = --next);
        }

        private int current() {
            if (last < 0) throw new IllegalStateException();
            checkUnchanged(expectedCount);
            return last;
        }

        public void set(E element) { AbstractList.this.set(current(), element); }

        public void remove() {
            AbstractList.this.remove(current());
            next = last;
            last = -1;
            expectedCount = modCount;
        }

        public void add(E element) {
            checkUnchanged(expectedCount);
            AbstractList.this.add(next, element);
            next++;
            last = -1;
            expectedCount = modCount;
        }
    }

    /** A range of a list. It reaches elements through the root, so that nesting costs nothing. */
    private static final class SubList<E> extends AbstractList<E> {
        private final AbstractList<E> root;
        private final SubList<E> parent;
        private final int offset;
        private int size;

        SubList(AbstractList<E> list, int from, int to) {
            parent = list instanceof SubList<E> range ? range : null;
            root = parent != null ? parent.root : list;
            offset = parent != null ? parent.offset + from : from;
            size = to - from;
            modCount = root.modCount;
        }

        private void resized(int growth) {
            for (SubList<E> range = this; range != null; range = range.parent) {
                range.size += growth;
                range.modCount = root.modCount;
            }
        }

        public int size() {
            root.checkUnchanged(modCount);
            return size;
        }

        public E get(int index) { return root.get(offset + Objects.checkIndex(index, size())); }
        public E set(int index, E element) { return root.set(offset + Objects.checkIndex(index, size()), element); }

        public void add(int index, E element) {
            root.add(offset + checkPosition(index, size()), element);
            resized(1);
        }

        public E remove(int index) {
            E removed = root.remove(offset + Objects.checkIndex(index, size()));
            resized(-1);
            return removed;
        }

        protected void removeRange(int from, int to) {
            root.removeRange(offset + from, offset + to);
            resized(from - to);
        }
    }
}
