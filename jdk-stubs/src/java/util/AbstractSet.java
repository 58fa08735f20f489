package java.util;

/** Gives a set its equality. */
public abstract class AbstractSet<E> extends AbstractCollection<E> implements Set<E> {
    protected AbstractSet() {}

    public boolean equals(Object other) {
        if (other == this) return true;
        try {
            return other instanceof Set<?> that && that.size() == size() && containsAll(that);
        } catch (ClassCastException | NullPointerException e) {
            return false;
        }
    }

    public int hashCode() {
        int sum = 0;
        for (E element : this) sum += Objects.hashCode(element);
        return sum;
    }

    public boolean removeAll(Collection<?> elements) {
        if (size() <= elements.size()) return filter(elements, true);
        boolean changed = false;
        for (Object element : elements) changed |= remove(element);
        return changed;
    }
}
