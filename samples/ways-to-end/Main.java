public class Main {
    public static void main(String[] args) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("the hook runs")));
        new Thread(Main::work, "worker").start();

        switch (args[0]) {
            case "exit" -> System.exit(3);
            case "halt" -> Runtime.getRuntime().halt(4);
            case "throw" -> throw new IllegalStateException("main gives up");
            default -> System.out.println("main returns");
        }
    }

    static void work() {
        try {
            Thread.sleep(500);
            System.out.println("the worker finishes");
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
