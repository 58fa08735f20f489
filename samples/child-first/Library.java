public class Library {
    public static String version() {
        return "version 1, the server's";
    }
}
