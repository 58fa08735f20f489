package java.util;

/** What List.of, Set.of and Map.of return. They refuse null even in a query, and keep the order they were given. */
@SuppressWarnings({"unchecked", "serial"})
final class ImmutableCollections {
    private ImmutableCollections() {}

    /** Takes over the array. */
    static <E> List<E> list(Object... elements) {
        for (Object element : elements) Objects.requireNonNull(element);
        return new ListN<>((E[]) elements);
    }

    static <E> Set<E> set(Object... elements) {
        Set<E> set = new LinkedHashSet<>();
        for (Object element : elements) {
            if (!set.add((E) Objects.requireNonNull(element))) {
                throw new IllegalArgumentException("duplicate element: " + element);
            }
        }
        return new SetN<>(set);
    }

    static <K, V> Map<K, V> map(Object... keysAndValues) {
        Map<K, V> map = new LinkedHashMap<>();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            K key = (K) Objects.requireNonNull(keysAndValues[i]);
            V value = (V) Objects.requireNonNull(keysAndValues[i + 1]);
            if (map.put(key, value) != null) throw new IllegalArgumentException("duplicate key: " + key);
        }
        return new MapN<>(map);
    }

    static Object[] flatten(Collection<? extends Map.Entry<?, ?>> entries) {
        List<Object> keysAndValues = new ArrayList<>();
        for (Map.Entry<?, ?> entry : entries) Collections.addAll(keysAndValues, entry.getKey(), entry.getValue());
        return keysAndValues.toArray();
    }

    static final class ListN<E> extends Collections.UnmodifiableList<E> implements RandomAccess {
        private final E[] elements;

        ListN(E[] elements) {
            super(Arrays.asList(elements));
            this.elements = elements;
        }

        public int size() { return elements.length; }
        public boolean contains(Object element) { return indexOf(element) >= 0; }
        public int indexOf(Object element) { return list.indexOf(Objects.requireNonNull(element)); }
        public int lastIndexOf(Object element) { return list.lastIndexOf(Objects.requireNonNull(element)); }
        public E removeFirst() { throw Collections.readOnly(); }
        public E removeLast() { throw Collections.readOnly(); }

        public boolean containsAll(Collection<?> others) {
            for (Object other : others) if (!contains(other)) return false;
            return true;
        }

        public E get(int index) {
            int size = elements.length;
            if (index >= 0 && index < size || size == 0 || size > 2) return elements[index];
            throw new IndexOutOfBoundsException("Index: " + index + " Size: " + size);
        }

        public Iterator<E> iterator() {
            return new Iterator<>() {
                private int next;

                public boolean hasNext() { return next < elements.length; }
                public void remove() { throw Collections.readOnly(); }

                public E next() {
                    if (next == elements.length) throw new NoSuchElementException();
                    return elements[next++];
                }
            };
        }

        private Object writeReplace() { return new CollSer(CollSer.LIST, elements); }
    }

    static final class SetN<E> extends Collections.UnmodifiableSet<E> {
        SetN(Set<E> set) { super(set); }

        public boolean contains(Object element) { return c.contains(Objects.requireNonNull(element)); }

        private Object writeReplace() { return new CollSer(CollSer.SET, toArray()); }
    }

    static final class MapN<K, V> extends Collections.UnmodifiableMap<K, V> {
        MapN(Map<K, V> map) { super(map); }

        public V get(Object key) { return m.get(Objects.requireNonNull(key)); }
        public boolean containsKey(Object key) { return get(key) != null; }

        private Object writeReplace() { return new CollSer(CollSer.MAP, flatten(m.entrySet())); }
    }
}
