public class Library {
    public static String version() {
        return "version 2, the web application's";
    }
}
