public class Main {
    static final double[] NUMBERS = {0.0, -0.0, 1.5, Double.NaN, Double.POSITIVE_INFINITY, 1e-300};

    static int kinds(double left, double right) {
        int found = 0;
        if (left == right) found += 1;
        if (left != right) found += 10;
        if ((float) left == (float) right) found += 100;
        if (left != left) found += 1000;
        return found;
    }

    public static void main(String[] args) {
        long[] sums = new long[NUMBERS.length];
        for (int round = 0; round < 20_000; round++) {
            for (int i = 0; i < NUMBERS.length; i++) {
                for (double other : NUMBERS) {
                    sums[i] += kinds(NUMBERS[i], other);
                }
            }
        }
        for (long sum : sums) {
            System.out.println(sum);
        }
    }
}
