package java.util;

/** The stable sort of objects: binary insertion for short runs, then merging. */
final class MergeSort {
    private static final int SHORTEST_MERGE = 32;

    private MergeSort() {}

    static <T> void sort(T[] array, int from, int to, Comparator<? super T> comparator) {
        if (to - from < 2) return;
        T[] buffer = to - from < SHORTEST_MERGE ? null : Arrays.copyOf(array, (to - from) / 2);
        sort(array, from, to, Comparators.orNatural(comparator), buffer);
    }

    private static <T> void sort(T[] array, int from, int to, Comparator<? super T> order, T[] buffer) {
        if (to - from < SHORTEST_MERGE) {
            insert(array, from, endOfRun(array, from, to, order), to, order);
            return;
        }
        int middle = from + (to - from) / 2;
        sort(array, from, middle, order, buffer);
        sort(array, middle, to, order, buffer);
        if (order.compare(array[middle], array[middle - 1]) < 0) merge(array, from, middle, to, order, buffer);
    }

    /** Finds how far the elements are already in order. A strictly descending run is turned around. */
    private static <T> int endOfRun(T[] array, int from, int to, Comparator<? super T> order) {
        boolean descending = order.compare(array[from + 1], array[from]) < 0;
        int end = from + 2;
        while (end < to && order.compare(array[end], array[end - 1]) < 0 == descending) end++;
        for (int i = from, j = end - 1; descending && i < j; i++, j--) {
            T saved = array[i];
            array[i] = array[j];
            array[j] = saved;
        }
        return end;
    }

    private static <T> void insert(T[] array, int from, int sortedEnd, int to, Comparator<? super T> order) {
        for (int i = sortedEnd; i < to; i++) {
            T element = array[i];
            int low = from;
            for (int high = i; low < high; ) {
                int middle = low + high >>> 1;
                if (order.compare(element, array[middle]) < 0) high = middle;
                else low = middle + 1;
            }
            System.arraycopy(array, low, array, low + 1, i - low);
            array[low] = element;
        }
    }

    private static <T> void merge(T[] array, int from, int middle, int to, Comparator<? super T> order, T[] buffer) {
        int leftCount = middle - from;
        System.arraycopy(array, from, buffer, 0, leftCount);
        int left = 0;
        int next = from;
        try {
            for (int right = middle; left < leftCount && right < to; next++) {
                array[next] = order.compare(array[right], buffer[left]) < 0 ? array[right++] : buffer[left++];
            }
        } finally {
            // Also if the comparator throws, so that no element is lost.
            System.arraycopy(buffer, left, array, next, leftCount - left);
        }
    }
}
