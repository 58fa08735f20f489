import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;

public class Main {
    public static void main(String[] args) throws Throwable {
        new Created();
        int value = Read.value;
        Written.value = value;
        Called.run();
        Class.forName("Named");

        Method method = Reflected.class.getDeclaredMethod("run");
        System.out.println("found the method");
        method.invoke(null);

        MethodType type = MethodType.methodType(void.class);
        MethodHandle handle = MethodHandles.lookup().findStatic(Handled.class, "run", type);
        System.out.println("found the handle");
        handle.invokeExact();
    }
}

class Created {}

class Read {
    static int value = 7;
}

class Written {
    static int value;
}

class Called {
    static void run() {}
}

class Named {}

class Reflected {
    static void run() {}
}

class Handled {
    static void run() {}
}
