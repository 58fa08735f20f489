package java.util;

import java.io.Serializable;

/** The orders behind Comparator's factory methods. */
@SuppressWarnings("unchecked")
final class Comparators {
    private Comparators() {}

    enum NaturalOrderComparator implements Comparator<Object> {
        INSTANCE;

        public int compare(Object a, Object b) { return ((Comparable<Object>) a).compareTo(b); }
    }

    static <T> Comparator<T> natural() { return (Comparator<T>) NaturalOrderComparator.INSTANCE; }

    /** A null comparator stands for the natural order. */
    static <T> Comparator<? super T> orNatural(Comparator<? super T> order) {
        return order != null ? order : natural();
    }

    /** `nullSign` is the result of comparing null with anything else. */
    static <T> Comparator<T> withNulls(int nullSign, Comparator<? super T> order) {
        return (Comparator<T> & Serializable) (a, b) -> {
            if (a == null || b == null) return a == b ? 0 : a == null ? nullSign : -nullSign;
            return order == null ? 0 : order.compare(a, b);
        };
    }
}
