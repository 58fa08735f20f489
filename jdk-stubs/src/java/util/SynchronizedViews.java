package java.util;

import java.io.Serializable;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Collections and maps behind a lock. Iterating is not covered: the program must hold the lock for that. */
@SuppressWarnings("serial")
final class SynchronizedViews {
    private SynchronizedViews() {}

    static class OfCollection<E> implements Collection<E>, Serializable {
        final Collection<E> base;
        final Object lock;

        /** A null lock stands for the view itself. */
        OfCollection(Collection<E> base, Object lock) {
            this.base = Objects.requireNonNull(base);
            this.lock = lock != null ? lock : this;
        }

        public Iterator<E> iterator() { return base.iterator(); }
        public int size() { synchronized (lock) { return base.size(); } }
        public boolean isEmpty() { synchronized (lock) { return base.isEmpty(); } }
        public boolean contains(Object element) { synchronized (lock) { return base.contains(element); } }
        public boolean containsAll(Collection<?> all) { synchronized (lock) { return base.containsAll(all); } }
        public Object[] toArray() { synchronized (lock) { return base.toArray(); } }
        public <T> T[] toArray(T[] target) { synchronized (lock) { return base.toArray(target); } }
        public boolean add(E element) { synchronized (lock) { return base.add(element); } }
        public boolean addAll(Collection<? extends E> all) { synchronized (lock) { return base.addAll(all); } }
        public boolean remove(Object element) { synchronized (lock) { return base.remove(element); } }
        public boolean removeAll(Collection<?> all) { synchronized (lock) { return base.removeAll(all); } }
        public boolean retainAll(Collection<?> all) { synchronized (lock) { return base.retainAll(all); } }
        public boolean removeIf(Predicate<? super E> test) { synchronized (lock) { return base.removeIf(test); } }
        public String toString() { synchronized (lock) { return base.toString(); } }
        public void clear() { synchronized (lock) { base.clear(); } }
        public void forEach(Consumer<? super E> action) { synchronized (lock) { base.forEach(action); } }
    }

    static final class OfSet<E> extends OfCollection<E> implements Set<E> {
        OfSet(Set<E> base, Object lock) { super(base, lock); }

        public boolean equals(Object other) { synchronized (lock) { return other == this || base.equals(other); } }
        public int hashCode() { synchronized (lock) { return base.hashCode(); } }
    }

    static final class OfList<E> extends OfCollection<E> implements List<E> {
        OfList(List<E> base, Object lock) { super(base, lock); }

        private List<E> list() { return (List<E>) base; }

        public ListIterator<E> listIterator() { return list().listIterator(); }
        public ListIterator<E> listIterator(int index) { return list().listIterator(index); }
        public E get(int index) { synchronized (lock) { return list().get(index); } }
        public E set(int index, E element) { synchronized (lock) { return list().set(index, element); } }
        public E remove(int index) { synchronized (lock) { return list().remove(index); } }
        public int indexOf(Object element) { synchronized (lock) { return list().indexOf(element); } }
        public int lastIndexOf(Object element) { synchronized (lock) { return list().lastIndexOf(element); } }
        public boolean addAll(int at, Collection<? extends E> all) { synchronized (lock) { return list().addAll(at, all); } }
        public int hashCode() { synchronized (lock) { return list().hashCode(); } }
        public void add(int index, E element) { synchronized (lock) { list().add(index, element); } }
        public void sort(Comparator<? super E> order) { synchronized (lock) { list().sort(order); } }
        public void replaceAll(UnaryOperator<E> operator) { synchronized (lock) { list().replaceAll(operator); } }
        public boolean equals(Object other) { synchronized (lock) { return other == this || base.equals(other); } }
        public List<E> subList(int from, int to) { synchronized (lock) { return new OfList<>(list().subList(from, to), lock); } }
    }

    static final class OfMap<K, V> implements Map<K, V>, Serializable {
        private final Map<K, V> base;

        OfMap(Map<K, V> base) { this.base = Objects.requireNonNull(base); }

        public synchronized int size() { return base.size(); }
        public synchronized boolean isEmpty() { return base.isEmpty(); }
        public synchronized boolean containsKey(Object key) { return base.containsKey(key); }
        public synchronized boolean containsValue(Object value) { return base.containsValue(value); }
        public synchronized V get(Object key) { return base.get(key); }
        public synchronized V getOrDefault(Object key, V fallback) { return base.getOrDefault(key, fallback); }
        public synchronized V put(K key, V value) { return base.put(key, value); }
        public synchronized V putIfAbsent(K key, V value) { return base.putIfAbsent(key, value); }
        public synchronized V remove(Object key) { return base.remove(key); }
        public synchronized boolean remove(Object key, Object value) { return base.remove(key, value); }
        public synchronized V replace(K key, V value) { return base.replace(key, value); }
        public synchronized boolean replace(K key, V old, V value) { return base.replace(key, old, value); }
        public synchronized V computeIfAbsent(K key, Function<? super K, ? extends V> f) { return base.computeIfAbsent(key, f); }
        public synchronized V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends V> f) { return base.computeIfPresent(key, f); }
        public synchronized V compute(K key, BiFunction<? super K, ? super V, ? extends V> f) { return base.compute(key, f); }
        public synchronized V merge(K key, V value, BiFunction<? super V, ? super V, ? extends V> f) { return base.merge(key, value, f); }
        public synchronized int hashCode() { return base.hashCode(); }
        public synchronized String toString() { return base.toString(); }
        public synchronized void putAll(Map<? extends K, ? extends V> source) { base.putAll(source); }
        public synchronized void clear() { base.clear(); }
        public synchronized void forEach(BiConsumer<? super K, ? super V> action) { base.forEach(action); }
        public synchronized void replaceAll(BiFunction<? super K, ? super V, ? extends V> f) { base.replaceAll(f); }
        public synchronized boolean equals(Object other) { return other == this || base.equals(other); }
        public Set<K> keySet() { return new OfSet<>(base.keySet(), this); }
        public Collection<V> values() { return new OfCollection<>(base.values(), this); }
        public Set<Entry<K, V>> entrySet() { return new OfSet<>(base.entrySet(), this); }
    }
}
