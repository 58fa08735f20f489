public class Main {
    public static void main(String[] args) throws InterruptedException {
        Thread other = new Thread(() -> Slow.check(), "other");
        other.start();
        Slow.check();
        other.join();
    }
}

class Slow {
    static int answer;

    static {
        try {
            Thread.sleep(100);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
        answer = 42;
    }

    static void check() {
        System.out.println(Thread.currentThread().getName() + " sees " + answer);
    }
}
