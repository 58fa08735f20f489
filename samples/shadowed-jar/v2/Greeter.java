public class Greeter {
    public static String hello() {
        return "hello from 2.0";
    }

    public static String goodbye() {
        return "goodbye from 2.0";
    }
}
