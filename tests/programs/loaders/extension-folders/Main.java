public class Main {
    public static void main(String[] args) {
        System.out.println(new Tool() + " of " + Tool.class.getClassLoader().getName());
        System.out.println(Main.class.getResource("Tool.class").toString().replaceFirst(".*/ext/", ""));
        System.out.println("Main of " + Main.class.getClassLoader().getName());
    }
}
