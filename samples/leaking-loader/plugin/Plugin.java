public class Plugin implements Runnable {
    static final byte[] CACHE = new byte[1 << 20];

    @Override
    public void run() {}
}
