public class Main {
    static boolean stop;

    public static void main(String[] args) throws InterruptedException {
        Thread worker = new Thread(Main::work, "worker");
        worker.start();
        Thread.sleep(500);
        stop = true;
        worker.join();
        System.out.println("the worker has stopped");
    }

    static void work() {
        while (!stop) {
            // Nothing here makes the thread look at memory again.
        }
    }
}
