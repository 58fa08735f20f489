public class Guest implements Runnable {
    public void run() {
        new secrets.Secret();
    }
}
