package java.util;

/**
 * The stable sort of objects, Tim Peters's: it finds the runs that are in order already, and merges neighbours.
 * A comparator can tell which elements it is asked about, so the thresholds are those of a JDK.
 */
final class MergeSort<T> {
    private static final int SHORTEST_MERGE = 32;
    /** When one run has won this often in a row, searching ahead in it beats comparing one by one. */
    private static final int GALLOP = 7;

    private final T[] array;
    private final Comparator<? super T> order;
    /** Where each unmerged run starts, and the last one ends. Their lengths fall at least as Fibonacci's numbers do. */
    private final int[] bounds = new int[50];
    private int runs;
    private int patience = GALLOP;

    // The merge in progress goes up or down the array, by `step`, and writes at `next`.
    private int step;
    private int next;

    private MergeSort(T[] array, Comparator<? super T> order) {
        this.array = array;
        this.order = order;
    }

    static <T> void sort(T[] array, int from, int to, Comparator<? super T> comparator) {
        Comparator<? super T> order = Comparators.orNatural(comparator);
        if (to - from >= SHORTEST_MERGE) new MergeSort<>(array, order).sort(from, to);
        else if (to - from > 1) insert(array, from, endOfRun(array, from, to, order), to, order);
    }

    private void sort(int from, int to) {
        // Short runs are made this long, so that their number is close to a power of two.
        int halvings = 0;
        while (to - from >> halvings >= SHORTEST_MERGE) halvings++;
        int shortest = (to - from - 1 >> halvings) + 1;
        for (bounds[0] = from; from < to; from = bounds[runs]) {
            int end = to - from == 1 ? to : endOfRun(array, from, to, order);
            bounds[++runs] = Math.max(end, from + Math.min(shortest, to - from));
            insert(array, from, end, bounds[runs], order);
            while (runs > 1 && (isShort(runs - 3) || isShort(runs - 4) || length(runs - 2) <= length(runs - 1))) {
                mergeLast();
            }
        }
        while (runs > 1) mergeLast();
    }

    private int length(int run) { return bounds[run + 1] - bounds[run]; }
    private boolean isShort(int run) { return run >= 0 && length(run) <= length(run + 1) + length(run + 2); }

    /** Merges the last run but one with its shorter neighbour. */
    private void mergeLast() {
        int run = runs > 2 && length(runs - 3) < length(runs - 1) ? runs - 3 : runs - 2;
        int from = bounds[run];
        int middle = bounds[run + 1];
        int to = bounds[run + 2];
        System.arraycopy(bounds, run + 2, bounds, run + 1, runs-- - run - 1);
        // The ends of the two may be in place already.
        from += search(array[middle], true, array, from, middle - from, 1);
        if (from < middle) to = middle + search(array[middle - 1], false, array, middle, to - middle, -1);
        if (from < middle && middle < to) merge(from, middle, to);
    }

    /** What is left of a run during a merge. */
    private final class Run {
        final T[] elements;
        int head;
        int count;
        /** The last element of the run that was copied out is known to come last. */
        final int reserved;

        Run(int from, int to, boolean isCopied) {
            elements = isCopied ? Arrays.copyOfRange(array, from, to) : array;
            count = to - from;
            head = (isCopied ? 0 : from) + (step > 0 ? 0 : count - 1);
            reserved = isCopied ? 1 : 0;
        }

        /** Moves elements to their places, and tells whether there is more to merge. */
        boolean give(int number) {
            int back = step > 0 ? 0 : number - 1;
            if (number == 1) array[next] = elements[head];
            else if (number > 1) System.arraycopy(elements, head - back, array, next - back, number);
            head += step * number;
            next += step * number;
            return (count -= number) > reserved;
        }

        /** How many of its elements are due before the other run's next. */
        int lead(Run other, boolean isLeft) {
            int start = step > 0 ? head : head - count + 1;
            int before = search(other.elements[other.head], isLeft, elements, start, count, step);
            return step > 0 ? before : count - before;
        }
    }

    /** Copies the shorter run out, and fills the array from that run's end. */
    private void merge(int from, int middle, int to) {
        step = middle - from <= to - middle ? 1 : -1;
        next = step > 0 ? from : to - 1;
        Run left = new Run(from, middle, step > 0);
        Run right = new Run(middle, to, step < 0);
        Run copied = step > 0 ? left : right;
        Run inPlace = step > 0 ? right : left;
        if (inPlace.give(1) && copied.count > 1) {
            while (takeTurns(left, right) && gallop(left, right)) patience = Math.max(patience, 0) + 2;
            patience = Math.max(patience, 1);
        }
        if (copied.count == 0) throw new IllegalArgumentException("Comparison method violates its general contract!");
        inPlace.give(inPlace.count);
        copied.give(copied.count);
    }

    /** Compares one by one until a run keeps winning. Like `gallop`, it tells whether there is more to merge. */
    private boolean takeTurns(Run left, Run right) {
        Run last = null;
        for (int wins = 0; wins < patience || last == null; wins++) {
            boolean isSwapped = order.compare(right.elements[right.head], left.elements[left.head]) < 0;
            Run winner = isSwapped == step > 0 ? right : left;
            array[next] = winner.elements[winner.head];
            next += step;
            winner.head += step;
            if (--winner.count <= winner.reserved) return false;
            if (winner != last) wins = 0;
            last = winner;
        }
        return true;
    }

    private boolean gallop(Run left, Run right) {
        for (int most = GALLOP; most >= GALLOP; patience--) {
            int fromLeft = left.lead(right, true);
            if (!left.give(fromLeft) || !right.give(1)) return false;
            int fromRight = right.lead(left, false);
            if (!right.give(fromRight) || !left.give(1)) return false;
            most = Math.max(fromLeft, fromRight);
        }
        return true;
    }

    /** How many of the elements belong before the key. It probes from one end, in steps that double. */
    private int search(T key, boolean afterEquals, T[] elements, int start, int count, int direction) {
        int origin = direction > 0 ? 0 : count - 1;
        int near = -1;
        int far = 0;
        while (far < count && follows(key, afterEquals, elements[start + origin + direction * far]) == direction > 0) {
            near = far;
            far = (int) Math.min(2L * far + 1, count);
        }
        int low = direction > 0 ? near + 1 : origin - far + 1;
        for (int high = direction > 0 ? far : origin - near; low < high; ) {
            int middle = low + high >>> 1;
            if (follows(key, afterEquals, elements[start + middle])) low = middle + 1;
            else high = middle;
        }
        return low;
    }

    private boolean follows(T key, boolean afterEquals, T element) {
        return order.compare(key, element) > (afterEquals ? -1 : 0);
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
}
