public class Victim extends Open implements Runnable {
    static int add(int a, int b) {
        return a + b;
    }

    @Override
    public void run() {
        help();
    }
}
