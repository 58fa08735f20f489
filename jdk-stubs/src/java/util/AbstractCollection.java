package java.util;

import java.io.IOException;
import java.io.ObjectOutputStream;

/** A collection in terms of its iterator and its size. */
public abstract class AbstractCollection<E> implements Collection<E> {
    protected AbstractCollection() {}

    public abstract Iterator<E> iterator();
    public abstract int size();

    public boolean isEmpty() { return size() == 0; }
    public boolean add(E element) { throw new UnsupportedOperationException(); }
    public boolean removeAll(Collection<?> elements) { return filter(Objects.requireNonNull(elements), true); }
    public boolean retainAll(Collection<?> elements) { return filter(Objects.requireNonNull(elements), false); }

    public boolean contains(Object wanted) {
        for (E element : this) {
            if (wanted == null ? element == null : wanted.equals(element)) return true;
        }
        return false;
    }

    public boolean containsAll(Collection<?> elements) {
        for (Object element : elements) {
            if (!contains(element)) return false;
        }
        return true;
    }

    public boolean addAll(Collection<? extends E> elements) {
        boolean changed = false;
        for (E element : elements) changed |= add(element);
        return changed;
    }

    public boolean remove(Object unwanted) { return removeFirstOf(iterator(), unwanted); }

    static boolean removeFirstOf(Iterator<?> elements, Object unwanted) {
        while (elements.hasNext()) {
            if (Objects.equals(unwanted, elements.next())) {
                elements.remove();
                return true;
            }
        }
        return false;
    }

    /** Removes the elements for which `others.contains` gives `contained`. */
    boolean filter(Collection<?> others, boolean contained) {
        boolean changed = false;
        for (Iterator<E> elements = iterator(); elements.hasNext(); ) {
            if (others.contains(elements.next()) == contained) {
                elements.remove();
                changed = true;
            }
        }
        return changed;
    }

    public void clear() {
        for (Iterator<E> elements = iterator(); elements.hasNext(); elements.remove()) elements.next();
    }

    /** The size is only a hint, because a concurrent collection may change meanwhile. */
    public Object[] toArray() {
        Object[] array = new Object[size()];
        int count = 0;
        for (E element : this) {
            if (count == array.length) array = Arrays.copyOf(array, 2 * count + 1);
            array[count++] = element;
        }
        return count == array.length ? array : Arrays.copyOf(array, count);
    }

    public <T> T[] toArray(T[] target) {
        Object[] elements = toArray();
        if (target.length < elements.length) target = Arrays.copyOf(target, elements.length);
        System.arraycopy(elements, 0, target, 0, elements.length);
        if (target.length > elements.length) target[elements.length] = null;
        return target;
    }

    public String toString() {
        StringBuilder text = new StringBuilder("[");
        for (Iterator<E> elements = iterator(); elements.hasNext(); ) {
            E element = elements.next();
            text.append(element == this ? "(this Collection)" : element);
            if (elements.hasNext()) text.append(", ");
        }
        return text.append(']').toString();
    }

    /** Writes the elements, as the serialized form of most collections has them. */
    final void writeElements(ObjectOutputStream out) throws IOException {
        out.writeInt(size());
        for (E element : this) out.writeObject(element);
    }
}
