package java.util;

import cortado.internal.MapViews;
import java.io.Serializable;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Algorithms on collections, and wrappers around them. The nested classes are named as in the serialized form. */
@SuppressWarnings({"unchecked", "serial"})
public class Collections {
    @SuppressWarnings("rawtypes")
    public static final List EMPTY_LIST = new EmptyList<>();
    @SuppressWarnings("rawtypes")
    public static final Set EMPTY_SET = new EmptySet<>();
    @SuppressWarnings("rawtypes")
    public static final Map EMPTY_MAP = new EmptyMap<>();

    private Collections() {}

    static int nonEmpty(List<?> list, int index) {
        if (list.isEmpty()) throw new NoSuchElementException();
        return index;
    }

    /** Replaces the list's leading elements, in one pass even over a linked list. */
    static <T> void overwrite(List<T> list, Object[] elements) {
        ListIterator<T> cursor = list.listIterator();
        for (Object element : elements) {
            cursor.next();
            cursor.set((T) element);
        }
    }

    // Algorithms

    public static <T extends Comparable<? super T>> void sort(List<T> list) { list.sort(null); }
    public static <T> void sort(List<T> list, Comparator<? super T> order) { list.sort(order); }
    public static <T> int binarySearch(List<? extends Comparable<? super T>> list, T key) { return binarySearch(list, 0, list.size(), key, null); }
    public static <T> int binarySearch(List<? extends T> list, T key, Comparator<? super T> order) { return binarySearch(list, 0, list.size(), key, order); }

    static <T> int binarySearch(List<? extends T> list, int low, int end, T key, Comparator<? super T> comparator) {
        Comparator<? super T> order = Comparators.orNatural(comparator);
        for (int high = end - 1; low <= high; ) {
            int middle = low + high >>> 1;
            int result = order.compare(list.get(middle), key);
            if (result == 0) return middle;
            if (result < 0) low = middle + 1;
            else high = middle - 1;
        }
        return -low - 1;
    }

    public static void swap(List<?> list, int i, int j) {
        List<Object> any = (List<Object>) list;
        any.set(i, any.set(j, any.get(i)));
    }

    public static void reverse(List<?> list) {
        Object[] elements = list.toArray();
        Object[] reversed = new Object[elements.length];
        for (int i = 0; i < elements.length; i++) reversed[i] = elements[elements.length - 1 - i];
        if (elements.length > 1) overwrite(list, reversed);
    }

    public static void shuffle(List<?> list) { shuffle(list, ThreadLocalRandom.current()); }

    public static void shuffle(List<?> list, Random random) {
        Object[] elements = list.toArray();
        List<Object> view = Arrays.asList(elements);
        for (int i = elements.length; i > 1; i--) swap(view, i - 1, random.nextInt(i));
        if (elements.length > 1) overwrite(list, elements);
    }

    public static void rotate(List<?> list, int distance) {
        Object[] elements = list.toArray();
        Object[] rotated = new Object[elements.length];
        for (int i = 0; i < elements.length; i++) rotated[Math.floorMod((long) i + distance, elements.length)] = elements[i];
        overwrite(list, rotated);
    }

    public static <T> void fill(List<? super T> list, T element) { overwrite(list, nCopies(list.size(), element).toArray()); }

    public static <T> void copy(List<? super T> target, List<? extends T> source) {
        if (source.size() > target.size()) throw new IndexOutOfBoundsException("Source does not fit in dest");
        overwrite(target, source.toArray());
    }

    public static <T> boolean replaceAll(List<T> list, T oldValue, T newValue) {
        boolean found = false;
        for (ListIterator<T> cursor = list.listIterator(); cursor.hasNext(); ) {
            if (!Objects.equals(oldValue, cursor.next())) continue;
            cursor.set(newValue);
            found = true;
        }
        return found;
    }

    public static int indexOfSubList(List<?> list, List<?> part) {
        for (int i = 0; i <= list.size() - part.size(); i++) {
            if (list.subList(i, i + part.size()).equals(part)) return i;
        }
        return -1;
    }

    public static int lastIndexOfSubList(List<?> list, List<?> part) {
        int index = indexOfSubList(list.reversed(), part.reversed());
        return index < 0 ? -1 : list.size() - part.size() - index;
    }

    public static <T extends Object & Comparable<? super T>> T min(Collection<? extends T> elements) { return extreme(elements, null, -1); }
    public static <T extends Object & Comparable<? super T>> T max(Collection<? extends T> elements) { return extreme(elements, null, 1); }
    public static <T> T min(Collection<? extends T> elements, Comparator<? super T> order) { return extreme(elements, order, -1); }
    public static <T> T max(Collection<? extends T> elements, Comparator<? super T> order) { return extreme(elements, order, 1); }

    private static <T> T extreme(Collection<? extends T> elements, Comparator<? super T> comparator, int sign) {
        Comparator<? super T> order = Comparators.orNatural(comparator);
        Iterator<? extends T> rest = elements.iterator();
        T best = rest.next();
        while (rest.hasNext()) {
            T next = rest.next();
            if (Integer.signum(order.compare(next, best)) == sign) best = next;
        }
        return best;
    }

    public static int frequency(Collection<?> elements, Object wanted) {
        int count = 0;
        for (Object element : elements) {
            if (Objects.equals(wanted, element)) count++;
        }
        return count;
    }

    public static boolean disjoint(Collection<?> a, Collection<?> b) {
        Collection<?> searched = a instanceof Set ? a : b;
        for (Object element : searched == a ? b : a) {
            if (searched.contains(element)) return false;
        }
        return true;
    }

    @SafeVarargs
    public static <T> boolean addAll(Collection<? super T> target, T... elements) {
        boolean changed = false;
        for (T element : elements) changed |= target.add(element);
        return changed;
    }

    public static <T> ArrayList<T> list(Enumeration<T> elements) {
        ArrayList<T> list = new ArrayList<>();
        while (elements.hasMoreElements()) list.add(elements.nextElement());
        return list;
    }

    public static <T> Enumeration<T> enumeration(Collection<T> collection) {
        Iterator<T> elements = collection.iterator();
        return new Enumeration<>() {
            public boolean hasMoreElements() { return elements.hasNext(); }
            public T nextElement() { return elements.next(); }
        };
    }

    // Reversed orders

    public static <T> Comparator<T> reverseOrder() { return (Comparator<T>) ReverseComparator.INSTANCE; }

    public static <T> Comparator<T> reverseOrder(Comparator<T> order) {
        return order == null || order == Comparators.natural() ? reverseOrder() : new ReverseComparator2<>(order);
    }

    private static final class ReverseComparator implements Comparator<Object>, Serializable {
        private static final long serialVersionUID = 7207038068494060240L;
        static final ReverseComparator INSTANCE = new ReverseComparator();

        public int compare(Object a, Object b) { return ((Comparable<Object>) b).compareTo(a); }
    }

    private static final class ReverseComparator2<T> implements Comparator<T>, Serializable {
        private static final long serialVersionUID = 4374092139857L;

        private final Comparator<T> cmp;

        ReverseComparator2(Comparator<T> order) { cmp = order; }

        public int compare(T a, T b) { return cmp.compare(b, a); }
        public Comparator<T> reversed() { return cmp; }
    }

    // Fixed contents

    public static final <T> List<T> emptyList() { return EMPTY_LIST; }
    public static final <T> Set<T> emptySet() { return EMPTY_SET; }
    public static final <K, V> Map<K, V> emptyMap() { return EMPTY_MAP; }
    public static <T> Iterator<T> emptyIterator() { return EMPTY_LIST.iterator(); }
    public static <T> Enumeration<T> emptyEnumeration() { return enumeration(emptyList()); }
    public static <T> List<T> singletonList(T element) { return new SingletonList<>(element); }
    public static <T> Set<T> singleton(T element) { return unmodifiableSet(new HashSet<>(singletonList(element))); }

    public static <K, V> Map<K, V> singletonMap(K key, V value) {
        Map<K, V> map = new HashMap<>(2);
        map.put(key, value);
        return unmodifiableMap(map);
    }

    public static <T> List<T> nCopies(int count, T element) {
        if (count < 0) throw new IllegalArgumentException("List length = " + count);
        return new CopiesList<>(count, element);
    }

    private static final class EmptyList<E> extends AbstractList<E> implements RandomAccess, Serializable {
        private static final long serialVersionUID = 8842843931221139166L;

        public int size() { return 0; }
        public E get(int index) { throw new IndexOutOfBoundsException("Index: " + index); }

        private Object readResolve() { return EMPTY_LIST; }
    }

    private static final class EmptySet<E> extends AbstractSet<E> implements Serializable {
        private static final long serialVersionUID = 1582296315990362920L;

        public int size() { return 0; }
        public Iterator<E> iterator() { return emptyIterator(); }
    }

    private static final class EmptyMap<K, V> extends AbstractMap<K, V> implements Serializable {
        private static final long serialVersionUID = 6428348081105594320L;

        public Set<Entry<K, V>> entrySet() { return emptySet(); }
    }

    private static final class SingletonList<E> extends AbstractList<E> implements RandomAccess, Serializable {
        private static final long serialVersionUID = 3093736618740652951L;

        private final E element;

        SingletonList(E element) { this.element = element; }

        public int size() { return 1; }
        public void sort(Comparator<? super E> order) {}

        public E get(int index) {
            if (index != 0) throw new IndexOutOfBoundsException("Index: " + index + ", Size: 1");
            return element;
        }
    }

    private static final class CopiesList<E> extends AbstractList<E> implements RandomAccess, Serializable {
        private static final long serialVersionUID = 2739099268398711800L;

        private final int n;
        private final E element;

        CopiesList(int count, E element) {
            n = count;
            this.element = element;
        }

        public int size() { return n; }

        public E get(int index) {
            Objects.checkIndex(index, n);
            return element;
        }
    }

    // Sets over maps

    public static <E> Set<E> newSetFromMap(Map<E, Boolean> map) {
        if (!map.isEmpty()) throw new IllegalArgumentException("Map is non-empty");
        return new MapViews.Keys<>(map) {
            public boolean add(E element) { return map.put(element, true) == null; }
            public boolean remove(Object element) { return map.remove(element) != null; }
        };
    }

    // Read-only views

    public static <T> Collection<T> unmodifiableCollection(Collection<? extends T> c) { return new UnmodifiableCollection<>(c); }
    public static <T> Set<T> unmodifiableSet(Set<? extends T> set) { return new UnmodifiableSet<>(set); }
    public static <T> List<T> unmodifiableList(List<? extends T> list) { return new UnmodifiableList<>(list); }
    public static <K, V> Map<K, V> unmodifiableMap(Map<? extends K, ? extends V> map) { return new UnmodifiableMap<>(map); }

    static UnsupportedOperationException readOnly() { return new UnsupportedOperationException(); }

    static class UnmodifiableCollection<E> implements Collection<E>, Serializable {
        private static final long serialVersionUID = 1820017752578914078L;

        final Collection<? extends E> c;

        UnmodifiableCollection(Collection<? extends E> collection) { c = Objects.requireNonNull(collection); }

        public int size() { return c.size(); }
        public boolean isEmpty() { return c.isEmpty(); }
        public boolean contains(Object element) { return c.contains(element); }
        public boolean containsAll(Collection<?> elements) { return c.containsAll(elements); }
        public Object[] toArray() { return c.toArray(); }
        public <T> T[] toArray(T[] target) { return c.toArray(target); }
        public String toString() { return c.toString(); }
        public Iterator<E> iterator() { return new ReadOnlyIterator<>(c.iterator()); }
        public boolean add(E element) { throw readOnly(); }
        public boolean addAll(Collection<? extends E> elements) { throw readOnly(); }
        public boolean remove(Object element) { throw readOnly(); }
        public boolean removeAll(Collection<?> elements) { throw readOnly(); }
        public boolean retainAll(Collection<?> elements) { throw readOnly(); }
        public boolean removeIf(Predicate<? super E> filter) { throw readOnly(); }
        public void clear() { throw readOnly(); }
    }

    /** Goes backwards only if the iterator that it wraps can. */
    private static final class ReadOnlyIterator<E> implements ListIterator<E> {
        private final Iterator<? extends E> base;

        ReadOnlyIterator(Iterator<? extends E> base) { this.base = base; }

        private ListIterator<? extends E> cursor() { return (ListIterator<? extends E>) base; }

        public boolean hasNext() { return base.hasNext(); }
        public E next() { return base.next(); }
        public boolean hasPrevious() { return cursor().hasPrevious(); }
        public E previous() { return cursor().previous(); }
        public int nextIndex() { return cursor().nextIndex(); }
        public int previousIndex() { return cursor().previousIndex(); }
        public void remove() { throw readOnly(); }
        public void set(E element) { throw readOnly(); }
        public void add(E element) { throw readOnly(); }
    }

    static class UnmodifiableSet<E> extends UnmodifiableCollection<E> implements Set<E> {
        private static final long serialVersionUID = -9215047833775013803L;

        UnmodifiableSet(Set<? extends E> set) { super(set); }

        public boolean equals(Object other) { return other == this || c.equals(other); }
        public int hashCode() { return c.hashCode(); }
    }

    static class UnmodifiableList<E> extends UnmodifiableCollection<E> implements List<E> {
        private static final long serialVersionUID = -283967356065247728L;

        final List<? extends E> list;

        UnmodifiableList(List<? extends E> list) {
            super(list);
            this.list = list;
        }

        public boolean equals(Object other) { return other == this || list.equals(other); }
        public int hashCode() { return list.hashCode(); }
        public E get(int index) { return list.get(index); }
        public int indexOf(Object element) { return list.indexOf(element); }
        public int lastIndexOf(Object element) { return list.lastIndexOf(element); }
        public ListIterator<E> listIterator() { return listIterator(0); }
        public ListIterator<E> listIterator(int index) { return new ReadOnlyIterator<>(list.listIterator(index)); }
        public List<E> subList(int from, int to) { return new UnmodifiableList<>(list.subList(from, to)); }
        public E set(int index, E element) { throw readOnly(); }
        public void add(int index, E element) { throw readOnly(); }
        public boolean addAll(int index, Collection<? extends E> elements) { throw readOnly(); }
        public E remove(int index) { throw readOnly(); }
        public void replaceAll(UnaryOperator<E> operator) { throw readOnly(); }
        public void sort(Comparator<? super E> order) { throw readOnly(); }
    }

    static class UnmodifiableMap<K, V> implements Map<K, V>, Serializable {
        private static final long serialVersionUID = -1034234728574286014L;

        final Map<K, V> m;

        UnmodifiableMap(Map<? extends K, ? extends V> map) { m = (Map<K, V>) Objects.requireNonNull(map); }

        public int size() { return m.size(); }
        public boolean isEmpty() { return m.isEmpty(); }
        public boolean containsKey(Object key) { return m.containsKey(key); }
        public boolean containsValue(Object value) { return m.containsValue(value); }
        public V get(Object key) { return m.get(key); }
        public Set<K> keySet() { return unmodifiableSet(m.keySet()); }
        public Collection<V> values() { return unmodifiableCollection(m.values()); }
        public boolean equals(Object other) { return other == this || m.equals(other); }
        public int hashCode() { return m.hashCode(); }
        public String toString() { return m.toString(); }
        public V put(K key, V value) { throw readOnly(); }
        public V remove(Object key) { throw readOnly(); }
        public void putAll(Map<? extends K, ? extends V> source) { throw readOnly(); }
        public void clear() { throw readOnly(); }
        public V putIfAbsent(K key, V value) { throw readOnly(); }
        public V computeIfAbsent(K key, Function<? super K, ? extends V> function) { throw readOnly(); }

        public Set<Entry<K, V>> entrySet() {
            return unmodifiableSet(new MapViews.Entries<>(m) {
                public Iterator<Entry<K, V>> iterator() {
                    Iterator<Entry<K, V>> entries = m.entrySet().iterator();
                    return new Iterator<>() {
                        public boolean hasNext() { return entries.hasNext(); }
                        public Entry<K, V> next() { return AbstractMap.snapshot(entries.next()); }
                    };
                }
            });
        }
    }

    // Synchronized views

    public static <T> Collection<T> synchronizedCollection(Collection<T> c) { return new SynchronizedViews.OfCollection<>(c, null); }
    public static <T> Set<T> synchronizedSet(Set<T> set) { return new SynchronizedViews.OfSet<>(set, null); }
    public static <T> List<T> synchronizedList(List<T> list) { return new SynchronizedViews.OfList<>(list, null); }
    public static <K, V> Map<K, V> synchronizedMap(Map<K, V> map) { return new SynchronizedViews.OfMap<>(map); }
}
