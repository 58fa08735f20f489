import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import java.util.function.Supplier;

public class Main {
    static final int ROUNDS = 30_000, LAST = 4_999;
    static Object inStatic, garbage;

    static class Holder {
        Object plain, reflected, handled, exchanged;
    }

    record Way(Consumer<int[]> store, Supplier<Object> load) {}

    interface Action {
        void run() throws Exception;
    }

    static void attempt(Action action) {
        try {
            action.run();
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }

    public static void main(String[] args) throws Exception {
        // Each is large enough, or far enough from the next, to have cards of its own.
        Holder[] holders = new Holder[4];
        Object[][] arrays = new Object[7][];
        for (int i = 0; i < arrays.length; i++) {
            arrays[i] = new Object[LAST + 1];
            if (i < holders.length) holders[i] = new Holder();
            garbage = new Object[] {garbage, new byte[1000]};
        }
        int[][] typed = new int[LAST + 1][];
        AtomicReference<Object> atomic = new AtomicReference<>();
        AtomicReferenceArray<Object> atomics = new AtomicReferenceArray<>(LAST + 1);
        Field field = Holder.class.getDeclaredField("reflected");
        VarHandle handled = MethodHandles.lookup().findVarHandle(Holder.class, "handled", Object.class);
        VarHandle exchanged = MethodHandles.lookup().findVarHandle(Holder.class, "exchanged", Object.class);

        Map<String, Way> ways = new LinkedHashMap<>();
        ways.put("static", new Way(it -> inStatic = it, () -> inStatic));
        ways.put("field", new Way(it -> holders[0].plain = it, () -> holders[0].plain));
        ways.put("Field.set", new Way(it -> attempt(() -> field.set(holders[1], it)), () -> holders[1].reflected));
        ways.put("setVolatile", new Way(it -> handled.setVolatile(holders[2], it), () -> holders[2].handled));
        ways.put("compareAndExchange", new Way(
                it -> exchanged.compareAndExchange(holders[3], holders[3].exchanged, it), () -> holders[3].exchanged));
        ways.put("element", new Way(it -> arrays[0][LAST] = it, () -> arrays[0][LAST]));
        ways.put("Array.set", new Way(it -> Array.set(arrays[1], LAST, it), () -> arrays[1][LAST]));
        ways.put("fill", new Way(it -> Arrays.fill(arrays[2], LAST - 1, LAST + 1, it), () -> arrays[2][LAST]));
        ways.put("arraycopy", new Way(it -> {
            Object[] source = new Object[300];
            source[299] = it;
            System.arraycopy(source, 0, arrays[3], LAST - 299, 300);
        }, () -> arrays[3][LAST]));
        ways.put("arraycopy within", new Way(it -> {
            arrays[4][0] = it;
            System.arraycopy(arrays[4], 0, arrays[4], LAST, 1);
            arrays[4][0] = null;
        }, () -> arrays[4][LAST]));
        ways.put("checked arraycopy", new Way(it -> System.arraycopy(new Object[] {it}, 0, typed, LAST, 1), () -> typed[LAST]));
        ways.put("compareAndSet", new Way(it -> atomic.compareAndSet(atomic.get(), it), atomic::get));
        ways.put("getAndSet", new Way(it -> atomics.getAndSet(LAST, it), () -> atomics.get(LAST)));
        System.gc();

        ways.forEach((name, way) -> {
            int lost = 0;
            for (int round = 0; round < ROUNDS; round++) {
                way.store.accept(new int[] {round, -round});
                // Now and then enough for a collection, and to use the freed memory again.
                for (int i = round % 3000 == 2999 ? 2500 : 0; i > 0; i--) garbage = new int[250];
                if (!(way.load.get() instanceof int[] it && it.length == 2 && it[1] == -round)) lost++;
            }
            System.out.println(name + ": " + lost + " lost");
        });
    }
}
