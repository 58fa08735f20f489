public class Secret implements Runnable {
    @Override
    public void run() {
        System.out.println("the secret is out");
    }
}
