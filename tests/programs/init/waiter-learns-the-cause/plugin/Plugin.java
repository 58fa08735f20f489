public class Plugin implements Runnable {
    static void descend(int depth) {
        if (depth > 0) {
            descend(depth - 1);
        } else {
            Main.Broken.use();
        }
    }

    public void run() {
        try {
            descend(900);
        } catch (ExceptionInInitializerError e) {
            // The other thread tells.
        }
    }
}
