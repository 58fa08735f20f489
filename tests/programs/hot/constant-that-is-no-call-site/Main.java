import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;

public class Main {
    /** It has numbers where a call site has references. */
    static class Other {
        int a = 0x7f123456, b = a, c = a, d = a;
    }

    static final Object OTHER = new Other();
    static Object sink;

    static void keepType(Object site) {
        sink = ((MutableCallSite) site).getTarget().type();
    }

    static int failures() {
        try {
            keepType(OTHER);
            return 0;
        } catch (ClassCastException e) {
            return 1;
        }
    }

    public static void main(String[] args) {
        keepType(new MutableCallSite(MethodType.methodType(void.class)));
        int count = 0;
        for (int i = 0; i < 300_000; i++) {
            count += failures();
        }
        System.out.println(count);
    }
}
