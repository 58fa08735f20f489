import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

public class Main {
    interface Sized {
        int size(int unit);
    }

    static class Small implements Sized {
        public int size(int unit) {
            return unit;
        }
    }

    static class Large extends Small {
        public synchronized int size(int unit) {
            return 1000 / unit;
        }

        static MethodHandle inherited(MethodType type) throws Exception {
            return MethodHandles.lookup().findSpecial(Small.class, "size", type, Large.class);
        }
    }

    static String total(MethodHandle handle, Object receiver, int unit) throws Throwable {
        long total = 0;
        try {
            for (int i = 0; i < 2000; i++) total += (int) handle.invokeExact(receiver, unit);
            return Long.toString(total);
        } catch (RuntimeException failure) {
            return failure.getClass().getSimpleName();
        }
    }

    public static void main(String[] args) throws Throwable {
        MethodType type = MethodType.methodType(int.class, int.class);
        MethodHandle[] handles = {
            MethodHandles.lookup().findVirtual(Small.class, "size", type),
            MethodHandles.lookup().findVirtual(Sized.class, "size", type),
            Large.inherited(type),
        };
        Sized lambda = unit -> 7;
        for (MethodHandle handle : handles) {
            handle = handle.asType(MethodType.methodType(int.class, Object.class, int.class));
            for (Object receiver : new Object[] {new Small(), new Large(), new Small(), lambda, null, new Large()}) {
                System.out.println(total(handle, receiver, 2) + " " + total(handle, receiver, 0));
            }
        }
    }
}
