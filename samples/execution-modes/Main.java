public class Main {
    public static void main(String[] args) {
        greet();
        System.out.println(sumOfSquares(10));
        long total = 0;
        for (int round = 0; round < 20; round++) {
            total += sumOfSquares(100_000);
        }
        System.out.println(total);
    }

    static void greet() {
        System.out.println("hello");
    }

    static long sumOfSquares(int count) {
        long sum = 0;
        for (int i = 1; i <= count; i++) {
            sum += (long) i * i;
        }
        return sum;
    }
}
