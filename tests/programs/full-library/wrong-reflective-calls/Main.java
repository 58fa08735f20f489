import java.util.concurrent.Callable;

public class Main {
    public static void main(String[] args) throws Exception {
        show(() -> String.class.getMethod("charAt", int.class).invoke("text"));
        show(() -> String.class.getMethod("charAt", int.class).invoke(7, 0));
        show(() -> String.class.getMethod("charAt", int.class).invoke("text", "0"));
        show(() -> String.class.getConstructor().newInstance(1, 2));
    }

    static void show(Callable<Object> call) throws Exception {
        try {
            call.call();
        } catch (IllegalArgumentException refusal) {
            System.out.println(refusal.getMessage());
        }
    }
}
