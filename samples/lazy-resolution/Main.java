public class Main {
    public static void main(String[] args) {
        System.out.println("started");
        try {
            Extra.run();
        } catch (NoClassDefFoundError error) {
            System.out.println("only now: " + error);
        }
    }
}
