package java.util;

import cortado.internal.MapViews;
import java.io.Serializable;

/** A HashSet that remembers the order of insertion. */
public class LinkedHashSet<E> extends HashSet<E> implements SequencedSet<E>, Cloneable, Serializable {
    private static final long serialVersionUID = -2851667679971038690L;

    public LinkedHashSet() { this(16); }
    public LinkedHashSet(int capacity) { this(capacity, 0.75f); }
    public LinkedHashSet(int capacity, float loadFactor) { super(new LinkedHashMap<>(capacity, loadFactor)); }

    public LinkedHashSet(Collection<? extends E> elements) {
        this(HashMap.capacityFor(Math.max(elements.size(), 12)));
        addAll(elements);
    }

    private LinkedHashMap<E, Object> linked() { return (LinkedHashMap<E, Object>) map; }

    public void addFirst(E element) { linked().putFirst(element, PRESENT); }
    public void addLast(E element) { linked().putLast(element, PRESENT); }
    public SequencedSet<E> reversed() { return new Reversed(); }

    private final class Reversed extends MapViews.Keys<E> implements SequencedSet<E> {
        Reversed() { super(linked().reversed()); }

        public boolean add(E element) { return LinkedHashSet.this.add(element); }
        public void addFirst(E element) { LinkedHashSet.this.addLast(element); }
        public void addLast(E element) { LinkedHashSet.this.addFirst(element); }
        public SequencedSet<E> reversed() { return LinkedHashSet.this; }
    }
}
