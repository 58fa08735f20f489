public class Main {
    static volatile boolean isDone;
    static int zero;
    static long sum;

    static void runUntilTold(String name, Runnable loop) throws InterruptedException {
        isDone = false;
        Thread thread = new Thread(loop);
        thread.start();
        Thread.sleep(100);
        isDone = true;
        thread.join();
        System.out.println(name);
    }

    public static void main(String[] args) throws InterruptedException {
        runUntilTold("catching", () -> {
            while (!isDone) {
                try {
                    sum += 1 / zero;
                } catch (ArithmeticException e) {
                    sum++;
                }
            }
        });
        runUntilTold("arrays of arrays", () -> {
            while (!isDone) sum += new int[zero][zero].length;
        });
        runUntilTold("a native", () -> {
            while (!isDone) sum += Thread.holdsLock(Main.class) ? 1 : 0;
        });
    }
}
