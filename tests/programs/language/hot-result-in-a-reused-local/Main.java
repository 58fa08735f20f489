public class Main {
    static class One {
        int value(int n) { return n & 3; }

        synchronized int guarded(int n) { return n + 1; }
    }

    static class Two extends One {
        @Override
        int value(int n) { return n % 1000 == 999 ? 1 / (n - n) : 2; }
    }

    static int cleanups;

    // javac keeps the lock, and then the result, in the same local.
    static int plain(One one, int n) {
        synchronized (one) {
            cleanups++;
        }
        try {
            return one.value(n);
        } finally {
            cleanups++;
        }
    }

    static int locked(One one, int n) {
        synchronized (one) {
            cleanups++;
        }
        try {
            return one.guarded(n);
        } finally {
            cleanups++;
        }
    }

    public static void main(String[] args) {
        One[] both = {new One(), new Two()};
        long sum = 0;
        for (int n = 0; n < 300_000; n++) {
            try {
                sum += plain(both[n & 1], n) + locked(both[n & 1], n);
            } catch (ArithmeticException e) {
                sum--;
            }
        }
        System.out.println(sum + " " + cleanups);
    }
}
