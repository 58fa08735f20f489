public class Main {
    public static void main(String[] args) {
        for (int attempt = 1; attempt <= 2; attempt++) {
            try {
                System.out.println(Config.port);
            } catch (LinkageError error) {
                System.out.println("attempt " + attempt + ": " + error.getClass().getName());
            }
        }
    }
}

class Config {
    static String host = "localhost";
    static int port = Integer.parseInt("eighty");
}
