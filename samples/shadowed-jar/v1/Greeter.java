public class Greeter {
    public static String hello() {
        return "hello from 1.0";
    }
}
