public class Main {
    static class Spared {
        static String text() { return "before"; }
    }

    static class Broken {
        static int number() { return 77; }
    }

    public static void main(String[] args) {
        System.out.println("before");
        System.out.println(Spared.text());
        new java.util.PriorityQueue<>();
        try {
            Broken.number();
        } catch (VerifyError e) {
            System.out.println("refused");
        }
    }
}
