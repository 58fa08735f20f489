public class Main {
    record Vector(double x, double y) {
        Vector plus(Vector other) { return new Vector(x + other.x, y + other.y); }

        Vector times(double factor) { return new Vector(x * factor, y * factor); }

        double dot(Vector other) { return x * other.x + y * other.y; }
    }

    static class Counter {
        int count;
        long total;

        void add(int amount) { count += amount; }
    }

    static Object kept;

    static double temporaries(Vector a, Vector b) { return a.plus(b).times(0.5).dot(a.times(2)); }

    static long branches(int n) {
        Counter counter = new Counter();
        counter.count = n;
        Counter alias = counter;
        if (n % 3 == 0) alias.add(5); else counter.add(-1);
        return counter.count;
    }

    static long writtenOnOnePath(int n) {
        Counter counter = new Counter();
        counter.count += n;
        if (n % 2 == 0) counter.total = n;
        return counter.total + counter.count;
    }

    static long eitherOfTwo(int n, Counter other) {
        Counter counter = new Counter();
        counter.count = 1;
        Counter chosen = n % 2 == 0 ? counter : other;
        chosen.count += 2;
        return counter.count;
    }

    static long readByHandler(int n) {
        Counter counter = new Counter();
        counter.count = n;
        try {
            counter.count = 100 / (n % 7);
            return counter.count;
        } catch (ArithmeticException e) {
            return -counter.count;
        }
    }

    static long escapesRarely(int n) {
        Counter counter = new Counter();
        counter.count = n;
        if (n % 50_000 == 49_999) kept = counter;
        return counter.count;
    }

    static double carriedRoundALoop(int rounds) {
        Vector previous = new Vector(1, 1);
        double sum = 0;
        for (int round = 0; round < rounds; round++) {
            Vector next = new Vector(round, 2);
            sum += next.dot(previous);
            previous = next;
        }
        return sum;
    }

    public static void main(String[] args) {
        Counter other = new Counter();
        double real = 0;
        long whole = 0;
        for (int n = 0; n < 50_000; n++) {
            // The loop moves to better translations while this one is alive.
            Vector local = new Vector(n, 1);
            real += n % 2 == 0 ? local.x : local.y;
            real += temporaries(new Vector(n, 2), new Vector(3, -n)) + carriedRoundALoop(3);
            whole = whole * 3 + branches(n) + writtenOnOnePath(n) + eitherOfTwo(n, other) + escapesRarely(n);
            whole += n % 100 == 0 || n % 7 != 0 ? readByHandler(n) : 0;
        }
        System.out.println((long) real + " " + whole + " " + other.count + " " + ((Counter) kept).count);
    }
}
