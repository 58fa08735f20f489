public class Main {
    interface Shape {
        int sides();
    }

    static class Total {
        long sum;
        long count;
    }

    static final Shape[] SHAPES = {() -> 1, () -> 2, () -> 3, () -> 4, () -> 5, () -> 6};
    static final Object LOCK = new Object();

    /** The shape may be null if all counts are 0. */
    static long weigh(Shape shape, int[] counts) {
        synchronized (LOCK) {
            Total total = new Total();
            int i = 0;
            while (i < counts.length) {
                int count = counts[i++];
                if (count == 0) {
                    continue;
                }
                total.sum += shape.sides() * count;
                total.count++;
            }
            return total.sum + total.count;
        }
    }

    public static void main(String[] args) {
        int[] some = {1, 1, 1, 0, 1};
        int[] none = {0};
        long sum = 0;
        for (int i = 0; i < 1_500_000; i++) {
            boolean isEarly = i < 100_000;
            sum += weigh(isEarly ? SHAPES[i % 6] : null, isEarly ? some : none);
        }
        System.out.println(sum + ", holds the lock: " + Thread.holdsLock(LOCK));
    }
}
