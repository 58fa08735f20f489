public class Main {
    static final Object FORK = new Object();
    static final Object KNIFE = new Object();

    public static void main(String[] args) throws InterruptedException {
        Thread guest = new Thread(() -> eat(KNIFE, FORK), "guest");
        guest.start();
        eat(FORK, KNIFE);
        guest.join();
        System.out.println("both have eaten");
    }

    static void eat(Object first, Object second) {
        synchronized (first) {
            synchronized (second) {
                // It has both, and eats.
            }
        }
    }
}
