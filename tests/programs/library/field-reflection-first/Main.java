public class Main {
    int count = 41;

    public static void main(String[] args) throws Exception {
        Main main = new Main();
        Main.class.getDeclaredField("count").setInt(main, 42);
        System.out.println(main.count);
    }
}
