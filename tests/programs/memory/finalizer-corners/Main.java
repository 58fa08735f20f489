import java.lang.ref.WeakReference;
import java.util.Set;
import java.util.TreeSet;

public class Main {
    static final Set<String> SEEN = new TreeSet<>();

    static class Noted implements Cloneable {
        String name;

        Noted(String name, boolean fails) {
            this.name = name;
            if (fails) {
                throw new IllegalStateException();
            }
        }

        @Override
        protected void finalize() {
            synchronized (SEEN) {
                SEEN.add(name);
            }
            throw new IllegalStateException("ignored");
        }
    }

    static class Heir extends Noted {
        Heir() {
            super("inherited", false);
        }
    }

    static class Unborn extends Noted {
        Unborn() {
            super(fail(), false);
        }

        static String fail() {
            throw new IllegalStateException();
        }
    }

    static class Silent extends Noted {
        Silent() {
            super("overridden by an empty method", false);
        }

        @Override
        protected void finalize() {}
    }

    static class Copied extends Noted {
        Copied() {
            super("original", false);
        }

        void copy() throws CloneNotSupportedException {
            ((Copied) clone()).name = "clone";
        }
    }

    static WeakReference<Object> make() throws Exception {
        for (Runnable maker : new Runnable[] {Heir::new, Unborn::new, Silent::new, () -> new Noted("half made", true)}) {
            try {
                maker.run();
            } catch (IllegalStateException expected) {
                System.out.println("thrown");
            }
        }
        new Copied().copy();
        return new WeakReference<>(new Noted("weakly held", false));
    }

    static int count() {
        synchronized (SEEN) {
            return SEEN.size();
        }
    }

    public static void main(String[] args) throws Exception {
        WeakReference<Object> weak = make();
        for (int round = 0; round < 500 && count() < 5; round++) {
            System.gc();
            Thread.sleep(10);
        }
        System.out.println(SEEN + " " + weak.get());
    }
}
