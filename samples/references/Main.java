import java.lang.ref.PhantomReference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;

public class Main {
    public static void main(String[] args) throws InterruptedException {
        ReferenceQueue<Socket> queue = new ReferenceQueue<>();
        SoftReference<Picture> soft = new SoftReference<>(new Picture());
        WeakReference<Listener> weak = new WeakReference<>(new Listener());
        PhantomReference<Socket> phantom = new PhantomReference<>(new Socket(), queue);

        System.gc();
        System.out.println("soft is there: " + (soft.get() != null));
        System.out.println("weak is there: " + (weak.get() != null));
        System.out.println("phantom is in its queue: " + (queue.remove() == phantom));

        Picture another = new Picture();
        System.out.println("soft is there, now that memory ran short: " + (soft.get() != null));
    }
}

class Picture {
    byte[] pixels = new byte[20 << 20];
}

class Listener {}

class Socket {}
