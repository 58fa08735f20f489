public class Extra {
    public static void run() {
        System.out.println("the extra is here");
    }
}
