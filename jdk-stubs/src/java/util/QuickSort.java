package java.util;

/** Sorts ints and longs: quicksort, with insertion sort for short ranges and heapsort when the splits go badly. */
final class QuickSort {
    private static final int SHORT_RANGE = 16;
    private static final int MAX_DEPTH = 64;

    private QuickSort() {}

    static void sort(int[] a, int from, int to) { sort(a, from, to - 1, MAX_DEPTH); }

    private static void sort(int[] a, int low, int high, int depthLeft) {
        while (high - low >= SHORT_RANGE) {
            if (--depthLeft == 0) {
                heapSort(a, low, high - low + 1);
                return;
            }
            int quarter = high - low >> 2;
            int x = a[low + quarter];
            int y = a[high - quarter];
            int pivot = Math.max(Math.min(x, y), Math.min(Math.max(x, y), a[low + high >>> 1]));
            int i = low;
            int j = high;
            while (i <= j) {
                while (a[i] < pivot) i++;
                while (a[j] > pivot) j--;
                if (i > j) break;
                int saved = a[i];
                a[i++] = a[j];
                a[j--] = saved;
            }
            sort(a, low, j, depthLeft);
            low = i;
        }
        for (int i = low + 1; i <= high; i++) {
            int value = a[i];
            int j = i;
            for (; j > low && a[j - 1] > value; j--) a[j] = a[j - 1];
            a[j] = value;
        }
    }

    private static void heapSort(int[] a, int base, int size) {
        for (int i = size / 2 - 1; i >= 0; i--) siftDown(a, base, size, i, a[base + i]);
        while (--size > 0) {
            int last = a[base + size];
            a[base + size] = a[base];
            siftDown(a, base, size, 0, last);
        }
    }

    private static void siftDown(int[] a, int base, int size, int index, int value) {
        for (int child; index < size / 2; index = child) {
            child = 2 * index + 1;
            if (child + 1 < size && a[base + child + 1] > a[base + child]) child++;
            if (a[base + child] <= value) break;
            a[base + index] = a[base + child];
        }
        a[base + index] = value;
    }

    static void sort(long[] a, int from, int to) { sort(a, from, to - 1, MAX_DEPTH); }

    private static void sort(long[] a, int low, int high, int depthLeft) {
        while (high - low >= SHORT_RANGE) {
            if (--depthLeft == 0) {
                heapSort(a, low, high - low + 1);
                return;
            }
            int quarter = high - low >> 2;
            long x = a[low + quarter];
            long y = a[high - quarter];
            long pivot = Math.max(Math.min(x, y), Math.min(Math.max(x, y), a[low + high >>> 1]));
            int i = low;
            int j = high;
            while (i <= j) {
                while (a[i] < pivot) i++;
                while (a[j] > pivot) j--;
                if (i > j) break;
                long saved = a[i];
                a[i++] = a[j];
                a[j--] = saved;
            }
            sort(a, low, j, depthLeft);
            low = i;
        }
        for (int i = low + 1; i <= high; i++) {
            long value = a[i];
            int j = i;
            for (; j > low && a[j - 1] > value; j--) a[j] = a[j - 1];
            a[j] = value;
        }
    }

    private static void heapSort(long[] a, int base, int size) {
        for (int i = size / 2 - 1; i >= 0; i--) siftDown(a, base, size, i, a[base + i]);
        while (--size > 0) {
            long last = a[base + size];
            a[base + size] = a[base];
            siftDown(a, base, size, 0, last);
        }
    }

    private static void siftDown(long[] a, int base, int size, int index, long value) {
        for (int child; index < size / 2; index = child) {
            child = 2 * index + 1;
            if (child + 1 < size && a[base + child + 1] > a[base + child]) child++;
            if (a[base + child] <= value) break;
            a[base + index] = a[base + child];
        }
        a[base + index] = value;
    }

    /** Maps a double's bits to a long that sorts as the double does, and back again. */
    static long orderedBits(long bits) { return bits < 0 ? bits ^ Long.MAX_VALUE : bits; }
}
