public class Main {
    static int count;

    public static void main(String[] args) throws InterruptedException {
        Thread first = new Thread(Main::addFifty, "first");
        Thread second = new Thread(Main::addFifty, "second");
        first.start();
        second.start();
        first.join();
        second.join();
        System.out.println("count = " + count);
    }

    static void addFifty() {
        for (int i = 0; i < 50; i++) {
            count++;
        }
    }
}
