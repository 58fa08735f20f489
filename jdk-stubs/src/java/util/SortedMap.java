package java.util;

import cortado.internal.Unsupported;

/** A map that is kept in the order of its keys. */
public interface SortedMap<K, V> extends SequencedMap<K, V> {
    Comparator<? super K> comparator();
    K firstKey();
    K lastKey();
    SortedMap<K, V> subMap(K from, K to);
    SortedMap<K, V> headMap(K to);
    SortedMap<K, V> tailMap(K from);

    default SortedMap<K, V> reversed() {
        throw Unsupported.feature("Reversing a SortedMap that is not a NavigableMap");
    }
}
