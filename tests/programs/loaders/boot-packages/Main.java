import java.lang.reflect.Proxy;
import java.util.Arrays;

public class Main {
    public static void main(String[] args) {
        Proxy.newProxyInstance(null, new Class<?>[] {Runnable.class}, (proxy, method, arguments) -> null);
        System.out.println(Arrays.stream(Package.getPackages()).anyMatch(it -> it.getName().equals("java.lang")));
    }
}
