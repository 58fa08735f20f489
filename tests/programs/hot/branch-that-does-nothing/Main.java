public class Main {
    static int balance;

    static void log(String message) {}

    static int product(int choice, int factor) {
        int level;
        if ((choice & 1) == 0) {
            level = choice + 7;
            balance++;
        } else {
            level = choice - 9;
            balance--;
        }
        int product = factor * 77;
        // A call that is not inlined.
        Thread.holdsLock(Main.class);
        if (level < 50) {
            log("low");
        }
        return product + 1;
    }

    public static void main(String[] args) {
        int wrong = 0;
        for (int i = 0; i < 300_000; i++) {
            wrong += product(i % 100, i) == i * 77 + 1 ? 0 : 1;
        }
        System.out.println(wrong + " " + product(2, 1000));
    }
}
