package java.util;

import cortado.internal.MapViews;
import cortado.internal.SerializableOnJdk;
import java.io.Serializable;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;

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

    public static <T> int binarySearch(List<? extends Comparable<? super T>> list, T key) {
        return binarySearch(list, 0, list.size(), key, null);
    }

    public static <T> int binarySearch(List<? extends T> list, T key, Comparator<? super T> order) {
        return binarySearch(list, 0, list.size(), key, order);
    }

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
    public static void shuffle(List<?> list, Random random) { shuffle(list, (RandomGenerator) random); }

    public static void shuffle(List<?> list, RandomGenerator random) {
        List<?> view = list instanceof RandomAccess ? list : Arrays.asList(list.toArray());
        for (int i = view.size(); i > 1; i--) swap(view, i - 1, random.nextInt(i));
        if (view != list && view.size() > 1) overwrite(list, view.toArray());
    }

    public static void rotate(List<?> list, int distance) {
        Object[] elements = list.toArray();
        Object[] rotated = new Object[elements.length];
        for (int i = 0; i < elements.length; i++) {
            rotated[Math.floorMod((long) i + distance, elements.length)] = elements[i];
        }
        overwrite(list, rotated);
    }

    public static <T> void fill(List<? super T> list, T element) {
        overwrite(list, nCopies(list.size(), element).toArray());
    }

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

    public static <T extends Object & Comparable<? super T>> T min(Collection<? extends T> elements) {
        return extreme(elements, null, -1);
    }

    public static <T extends Object & Comparable<? super T>> T max(Collection<? extends T> elements) {
        return extreme(elements, null, 1);
    }

    public static <T> T min(Collection<? extends T> elements, Comparator<? super T> order) {
        return extreme(elements, order, -1);
    }

    public static <T> T max(Collection<? extends T> elements, Comparator<? super T> order) {
        return extreme(elements, order, 1);
    }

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
        if (order == ReverseComparator.INSTANCE) return Comparators.natural();
        if (order instanceof ReverseComparator2<T> reversed) return reversed.cmp;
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
        public boolean equals(Object other) { return other instanceof ReverseComparator2<?> it && cmp.equals(it.cmp); }
        public int hashCode() { return cmp.hashCode() ^ Integer.MIN_VALUE; }
    }

    // Fixed contents

    public static final <T> List<T> emptyList() { return EMPTY_LIST; }
    public static final <T> Set<T> emptySet() { return EMPTY_SET; }
    public static final <K, V> Map<K, V> emptyMap() { return EMPTY_MAP; }
    public static <T> Iterator<T> emptyIterator() { return EMPTY_LIST.iterator(); }
    public static <T> Enumeration<T> emptyEnumeration() { return enumeration(emptyList()); }
    public static <T> List<T> singletonList(T element) { return new SingletonList<>(element); }
    public static <T> Set<T> singleton(T element) { return new SingletonSet<>(element); }
    public static <K, V> Map<K, V> singletonMap(K key, V value) { return new SingletonMap<>(key, value); }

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

    private static final class SingletonSet<E> extends AbstractSet<E> implements Serializable {
        private static final long serialVersionUID = 3193687207550431679L;

        private final E element;

        SingletonSet(E element) { this.element = element; }

        public int size() { return 1; }
        public Iterator<E> iterator() { return singletonList(element).iterator(); }
    }

    private static final class SingletonMap<K, V> extends AbstractMap<K, V> implements Serializable {
        private static final long serialVersionUID = -6979724477215052911L;

        private final K k;
        private final V v;

        SingletonMap(K key, V value) {
            k = key;
            v = value;
        }

        public Set<Entry<K, V>> entrySet() { return singleton(new SimpleImmutableEntry<>(k, v)); }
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
        class SetFromMap extends MapViews.Keys<E> implements SerializableOnJdk {
            SetFromMap() { super(map); }

            public boolean add(E element) { return map.put(element, true) == null; }
            public boolean remove(Object element) { return map.remove(element) != null; }
        }
        return new SetFromMap();
    }

    // Checked views

    public static <E> List<E> checkedList(List<E> list, Class<E> type) {
        return new AbstractList<>() {
            public int size() { return list.size(); }
            public E get(int index) { return list.get(index); }
            public E set(int index, E element) { return list.set(index, checked(element, type)); }
            public void add(int index, E element) { list.add(index, checked(element, type)); }
            public E remove(int index) { return list.remove(index); }
            public Iterator<E> iterator() { return list.iterator(); }
        };
    }

    public static <E> Set<E> checkedSet(Set<E> set, Class<E> type) {
        return new AbstractSet<>() {
            public int size() { return set.size(); }
            public boolean contains(Object element) { return set.contains(element); }
            public boolean add(E element) { return set.add(checked(element, type)); }
            public boolean remove(Object element) { return set.remove(element); }
            public Iterator<E> iterator() { return set.iterator(); }
        };
    }

    private static <E> E checked(E element, Class<E> type) {
        if (element == null || type.isInstance(element)) return element;
        throw new ClassCastException(
                "Attempt to insert " + element.getClass() + " element into collection with element type " + type);
    }

    // Read-only views

    public static <T> Collection<T> unmodifiableCollection(Collection<? extends T> c) {
        return new UnmodifiableCollection<>(c);
    }

    public static <T> Set<T> unmodifiableSet(Set<? extends T> set) { return new UnmodifiableSet<>(set); }
    public static <T> List<T> unmodifiableList(List<? extends T> list) { return new UnmodifiableList<>(list); }

    public static <K, V> Map<K, V> unmodifiableMap(Map<? extends K, ? extends V> map) {
        return new UnmodifiableMap<>(map);
    }

    public static <T> SortedSet<T> unmodifiableSortedSet(SortedSet<T> set) { return new UnmodifiableSortedSet<>(set); }

    public static <K, V> SortedMap<K, V> unmodifiableSortedMap(SortedMap<K, ? extends V> map) {
        return new UnmodifiableSortedMap<>(map);
    }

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
        public V replace(K key, V value) { throw readOnly(); }
        public boolean remove(Object key, Object value) { throw readOnly(); }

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

    private static final class UnmodifiableSortedSet<E> extends UnmodifiableSet<E> implements SortedSet<E> {
        private static final long serialVersionUID = -4929149591599911165L;

        private final SortedSet<E> ss;

        UnmodifiableSortedSet(SortedSet<E> set) {
            super(set);
            ss = set;
        }

        public Comparator<? super E> comparator() { return ss.comparator(); }
        public E first() { return ss.first(); }
        public E last() { return ss.last(); }
        public SortedSet<E> headSet(E to) { return unmodifiableSortedSet(ss.headSet(to)); }
        public SortedSet<E> tailSet(E from) { return unmodifiableSortedSet(ss.tailSet(from)); }
        public SortedSet<E> subSet(E from, E to) { return unmodifiableSortedSet(ss.subSet(from, to)); }
        public SortedSet<E> reversed() { return unmodifiableSortedSet(ss.reversed()); }
    }

    private static final class UnmodifiableSortedMap<K, V> extends UnmodifiableMap<K, V> implements SortedMap<K, V> {
        private static final long serialVersionUID = -8806743815996713206L;

        private final SortedMap<K, ? extends V> sm;

        UnmodifiableSortedMap(SortedMap<K, ? extends V> map) {
            super(map);
            sm = map;
        }

        public Comparator<? super K> comparator() { return sm.comparator(); }
        public K firstKey() { return sm.firstKey(); }
        public K lastKey() { return sm.lastKey(); }
        public SortedMap<K, V> headMap(K to) { return unmodifiableSortedMap(sm.headMap(to)); }
        public SortedMap<K, V> tailMap(K from) { return unmodifiableSortedMap(sm.tailMap(from)); }
        public SortedMap<K, V> subMap(K from, K to) { return unmodifiableSortedMap(sm.subMap(from, to)); }
        public SortedMap<K, V> reversed() { return unmodifiableSortedMap(sm.reversed()); }
    }

    // Synchronized views. Iterating is not covered: the program must hold the lock for that.

    public static <T> Collection<T> synchronizedCollection(Collection<T> c) {
        return new SynchronizedCollection<>(c, null);
    }

    public static <T> Set<T> synchronizedSet(Set<T> set) { return new SynchronizedSet<>(set, null); }
    public static <T> List<T> synchronizedList(List<T> list) { return new SynchronizedList<>(list, null); }
    public static <K, V> Map<K, V> synchronizedMap(Map<K, V> map) { return new SynchronizedMap<>(map); }

    static class SynchronizedCollection<E> implements Collection<E>, Serializable {
        private static final long serialVersionUID = 3053995032091335093L;

        final Collection<E> c;
        final Object mutex;

        /** A null lock stands for the view itself. */
        SynchronizedCollection(Collection<E> c, Object mutex) {
            this.c = Objects.requireNonNull(c);
            this.mutex = mutex != null ? mutex : this;
        }

        public Iterator<E> iterator() { return c.iterator(); }
        public int size() { synchronized (mutex) { return c.size(); } }
        public boolean isEmpty() { synchronized (mutex) { return c.isEmpty(); } }
        public boolean contains(Object element) { synchronized (mutex) { return c.contains(element); } }
        public boolean containsAll(Collection<?> all) { synchronized (mutex) { return c.containsAll(all); } }
        public Object[] toArray() { synchronized (mutex) { return c.toArray(); } }
        public <T> T[] toArray(T[] target) { synchronized (mutex) { return c.toArray(target); } }
        public boolean add(E element) { synchronized (mutex) { return c.add(element); } }
        public boolean addAll(Collection<? extends E> all) { synchronized (mutex) { return c.addAll(all); } }
        public boolean remove(Object element) { synchronized (mutex) { return c.remove(element); } }
        public boolean removeAll(Collection<?> all) { synchronized (mutex) { return c.removeAll(all); } }
        public boolean retainAll(Collection<?> all) { synchronized (mutex) { return c.retainAll(all); } }
        public boolean removeIf(Predicate<? super E> test) { synchronized (mutex) { return c.removeIf(test); } }
        public String toString() { synchronized (mutex) { return c.toString(); } }
        public void clear() { synchronized (mutex) { c.clear(); } }
        public void forEach(Consumer<? super E> action) { synchronized (mutex) { c.forEach(action); } }
    }

    static final class SynchronizedSet<E> extends SynchronizedCollection<E> implements Set<E> {
        private static final long serialVersionUID = 487447009682186044L;

        SynchronizedSet(Set<E> c, Object mutex) { super(c, mutex); }

        public boolean equals(Object other) { synchronized (mutex) { return other == this || c.equals(other); } }
        public int hashCode() { synchronized (mutex) { return c.hashCode(); } }
    }

    static final class SynchronizedList<E> extends SynchronizedCollection<E> implements List<E> {
        private static final long serialVersionUID = -7754090372962971524L;

        private final List<E> list;

        SynchronizedList(List<E> list, Object mutex) {
            super(list, mutex);
            this.list = list;
        }

        public ListIterator<E> listIterator() { return list.listIterator(); }
        public ListIterator<E> listIterator(int index) { return list.listIterator(index); }
        public E get(int index) { synchronized (mutex) { return list.get(index); } }
        public E set(int index, E element) { synchronized (mutex) { return list.set(index, element); } }
        public E remove(int index) { synchronized (mutex) { return list.remove(index); } }
        public int indexOf(Object element) { synchronized (mutex) { return list.indexOf(element); } }
        public int lastIndexOf(Object element) { synchronized (mutex) { return list.lastIndexOf(element); } }

        public boolean addAll(int at, Collection<? extends E> all) {
            synchronized (mutex) { return list.addAll(at, all); }
        }

        public int hashCode() { synchronized (mutex) { return list.hashCode(); } }
        public void add(int index, E element) { synchronized (mutex) { list.add(index, element); } }
        public void sort(Comparator<? super E> order) { synchronized (mutex) { list.sort(order); } }
        public void replaceAll(UnaryOperator<E> operator) { synchronized (mutex) { list.replaceAll(operator); } }
        public boolean equals(Object other) { synchronized (mutex) { return other == this || c.equals(other); } }

        public List<E> subList(int from, int to) {
            synchronized (mutex) { return new SynchronizedList<>(list.subList(from, to), mutex); }
        }
    }

    static final class SynchronizedMap<K, V> implements Map<K, V>, Serializable {
        private static final long serialVersionUID = 1978198479659022715L;

        private final Map<K, V> m;
        /** Always this map. A JDK needs the field when it reads the serialized form. */
        private final Object mutex = this;

        SynchronizedMap(Map<K, V> m) { this.m = Objects.requireNonNull(m); }

        public synchronized int size() { return m.size(); }
        public synchronized boolean isEmpty() { return m.isEmpty(); }
        public synchronized boolean containsKey(Object key) { return m.containsKey(key); }
        public synchronized boolean containsValue(Object value) { return m.containsValue(value); }
        public synchronized V get(Object key) { return m.get(key); }
        public synchronized V getOrDefault(Object key, V fallback) { return m.getOrDefault(key, fallback); }
        public synchronized V put(K key, V value) { return m.put(key, value); }
        public synchronized V putIfAbsent(K key, V value) { return m.putIfAbsent(key, value); }
        public synchronized V remove(Object key) { return m.remove(key); }
        public synchronized boolean remove(Object key, Object value) { return m.remove(key, value); }
        public synchronized V replace(K key, V value) { return m.replace(key, value); }
        public synchronized boolean replace(K key, V old, V value) { return m.replace(key, old, value); }

        public synchronized V computeIfAbsent(K key, Function<? super K, ? extends V> f) {
            return m.computeIfAbsent(key, f);
        }

        public synchronized V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends V> f) {
            return m.computeIfPresent(key, f);
        }

        public synchronized V compute(K key, BiFunction<? super K, ? super V, ? extends V> f) {
            return m.compute(key, f);
        }

        public synchronized V merge(K key, V value, BiFunction<? super V, ? super V, ? extends V> f) {
            return m.merge(key, value, f);
        }

        public synchronized int hashCode() { return m.hashCode(); }
        public synchronized String toString() { return m.toString(); }
        public synchronized void putAll(Map<? extends K, ? extends V> source) { m.putAll(source); }
        public synchronized void clear() { m.clear(); }
        public synchronized void forEach(BiConsumer<? super K, ? super V> action) { m.forEach(action); }
        public synchronized void replaceAll(BiFunction<? super K, ? super V, ? extends V> f) { m.replaceAll(f); }
        public synchronized boolean equals(Object other) { return other == this || m.equals(other); }
        public Set<K> keySet() { return new SynchronizedSet<>(m.keySet(), this); }
        public Collection<V> values() { return new SynchronizedCollection<>(m.values(), this); }
        public Set<Entry<K, V>> entrySet() { return new SynchronizedSet<>(m.entrySet(), this); }
    }
}
