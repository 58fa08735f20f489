import java.lang.ref.PhantomReference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.function.BooleanSupplier;

public class Main {
    static Object held, garbage;
    static volatile boolean isFinalized;

    static class Careful {
        @Override
        @SuppressWarnings({"deprecation", "removal"})
        protected void finalize() {
            isFinalized = true;
        }
    }

    /** Makes only garbage that dies young, up to 8 GB of it. */
    static boolean churnUntil(BooleanSupplier condition) {
        for (int i = 0; i < 8_000_000 && !condition.getAsBoolean(); i++) garbage = new byte[1000];
        return condition.getAsBoolean();
    }

    static void surviveOneCollection() {
        WeakReference<Object> sign = new WeakReference<>(new Object());
        churnUntil(() -> sign.refersTo(null));
    }

    public static void main(String[] args) {
        held = new Object[] {new Object(), new Object(), new Careful(), ("a" + args.length).intern()};
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        WeakReference<Object> weak = new WeakReference<>(((Object[]) held)[0]);
        PhantomReference<Object> phantom = new PhantomReference<>(((Object[]) held)[1], queue);
        WeakReference<Object> interned = new WeakReference<>(((Object[]) held)[3]);
        surviveOneCollection();
        System.out.println("held: " + !(weak.refersTo(null) || phantom.refersTo(null) || isFinalized));

        held = null;
        System.out.println("weak: " + churnUntil(() -> weak.refersTo(null)));
        System.out.println("phantom: " + churnUntil(() -> phantom.refersTo(null)));
        System.out.println("finalized: " + churnUntil(() -> isFinalized));
        System.out.println("interned: " + churnUntil(() -> interned.refersTo(null)));
    }
}
