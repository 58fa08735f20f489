import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.util.function.Supplier;

public class Main {
    public static class Script implements Supplier<Object> {
        static int runs;

        public Object get() {
            System.gc();
            return "run " + ++runs;
        }
    }

    static Class<?> define(MethodHandles.Lookup.ClassOption... options) throws Exception {
        try (var in = Main.class.getResourceAsStream("Main$Script.class")) {
            return MethodHandles.lookup().defineHiddenClass(in.readAllBytes(), true, options).lookupClass();
        }
    }

    static WeakReference<Class<?>> watched;

    static Object holder(String kind) throws Exception {
        Class<?> hidden = kind.equals("strong") ? define(MethodHandles.Lookup.ClassOption.STRONG) : define();
        watched = new WeakReference<>(hidden);
        return switch (kind) {
            case "instance" -> hidden.getConstructor().newInstance();
            case "array" -> Array.newInstance(hidden, 1, 1);
            case "array class" -> hidden.arrayType();
            case "handle" -> MethodHandles.lookup().findConstructor(hidden, MethodType.methodType(void.class));
            case "after a run" -> ((Supplier<?>) hidden.getConstructor().newInstance()).get();
            default -> null;
        };
    }

    static int twice(int value) {
        return 2 * value;
    }

    public static void main(String[] args) throws Throwable {
        for (String kind : "nothing,instance,array,array class,handle,after a run,strong".split(",")) {
            Object holder = holder(kind);
            System.gc();
            System.out.println(kind + (watched.get() == null ? " is unloaded" : " stays"));
            java.lang.ref.Reference.reachabilityFence(holder);
        }
        // A JDK makes a class for each handle that is called often.
        MethodHandle twice = MethodHandles.lookup().findStatic(Main.class, "twice", MethodType.methodType(int.class, int.class));
        long sum = 0;
        for (int i = 0; i < 3000; i++) {
            MethodHandle bound = MethodHandles.insertArguments(twice, 0, i);
            for (int call = 0; call < 140; call++) sum += (int) bound.invokeExact();
            if (i % 500 == 0) System.gc();
        }
        System.gc();
        long loaded = java.lang.management.ManagementFactory.getClassLoadingMXBean().getLoadedClassCount();
        System.out.println(sum + " " + (loaded < 3000));
    }
}
