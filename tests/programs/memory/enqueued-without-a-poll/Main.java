import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;

public class Main {
    @SuppressWarnings("deprecation")
    public static void main(String[] args) throws InterruptedException {
        WeakReference<Object> weak = new WeakReference<>(new Object(), new ReferenceQueue<>());
        System.gc();
        for (int attempt = 0; attempt < 200 && !weak.isEnqueued(); attempt++) {
            Thread.sleep(10);
        }
        System.out.println(weak.isEnqueued());
    }
}
