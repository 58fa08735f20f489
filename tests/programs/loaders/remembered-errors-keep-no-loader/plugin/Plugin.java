public class Plugin implements Runnable {
    public void run() {
        Main.useMissing();
        Main.useBroken();
    }
}
