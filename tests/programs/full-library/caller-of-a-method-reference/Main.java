import java.lang.invoke.MethodHandles;
import java.util.function.Supplier;

public class Main {
    public static void main(String[] args) {
        Supplier<MethodHandles.Lookup> reference = MethodHandles::lookup;
        Class<?> caller = reference.get().lookupClass();
        System.out.println(caller == reference.getClass());
        System.out.println(caller.isHidden() + " " + caller.getNestHost().getName());
    }
}
