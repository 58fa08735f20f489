import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Comparator;

public class Runner {
    @Retention(RetentionPolicy.RUNTIME)
    @interface Check {
        int order();
        Class<?> expected() default Void.class;
    }
    interface Greeter {
        String name();

        default String greet() { return "Hello, " + name(); }
    }

    static class Checks {
        @Check(order = 1)
        private void passes() {}

        @Check(order = 2, expected = ArithmeticException.class)
        void divides() {
            System.out.println(1 / "".length());
        }

        @Check(order = 3)
        static void fails() {
            throw new AssertionError("expected 1 but was 2");
        }
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        Method[] methods = Checks.class.getDeclaredMethods();
        Arrays.sort(methods, Comparator.comparingInt(method -> method.getAnnotation(Check.class).order()));
        for (Method method : methods) {
            method.setAccessible(true);
            try {
                method.invoke(Checks.class.getDeclaredConstructor().newInstance());
                System.out.println(method + " passed");
            } catch (InvocationTargetException e) {
                boolean wanted = method.getAnnotation(Check.class).expected().isInstance(e.getTargetException());
                System.out.println(method + " threw " + e.getCause() + ", wanted: " + wanted);
            }
        }
        InvocationHandler logger = (proxy, method, arguments) -> {
            System.out.println("calling " + method.getName());
            return method.isDefault() ? InvocationHandler.invokeDefault(proxy, method, arguments) : "Ann";
        };
        Object greeter = Proxy.newProxyInstance(Runner.class.getClassLoader(), new Class<?>[] {Greeter.class}, logger);
        System.out.println(((Greeter) greeter).greet());
    }
}
