import java.lang.reflect.Field;

public class Main {
    public static void main(String[] args) throws Exception {
        Class<?> type = Class.forName("sun.misc.Unsafe");
        Field instance = type.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        try {
            type.getMethod("allocateMemory", long.class).invoke(instance.get(null), (1L << 60) + 8);
            System.out.println("allocated");
        } catch (ReflectiveOperationException wrapped) {
            System.out.println(wrapped.getCause().getClass());
        }
    }
}
