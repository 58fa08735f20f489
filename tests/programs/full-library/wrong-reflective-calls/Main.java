import java.util.concurrent.Callable;

public class Main {
    static int runs;

    public static void refuse() {
        runs++;
        throw new IllegalArgumentException("the method's own");
    }

    public static void main(String[] args) throws Exception {
        show(() -> String.class.getMethod("charAt", int.class).invoke("text"));
        show(() -> String.class.getMethod("codePointAt", int.class).invoke(7, 0));
        show(() -> String.class.getMethod("codePointBefore", int.class).invoke("text", "0"));
        show(() -> String.class.getMethod("repeat", int.class).invoke("text", (Object) null));
        show(() -> String.class.getConstructor().newInstance(1, 2));
        show(() -> StringBuilder.class.getConstructor(String.class).newInstance(1));
        show(() -> StringBuilder.class.getConstructor(int.class).newInstance((Object) null));
        show(() -> Main.class.getMethod("refuse").invoke(null));
        System.out.println("runs: " + runs);
    }

    static void show(Callable<Object> call) {
        try {
            call.call();
        } catch (Exception refusal) {
            System.out.println(refusal);
            System.out.println("  cause: " + refusal.getCause());
        }
    }
}
