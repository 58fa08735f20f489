public class Main {
    public static void main(String[] args) {
        System.out.println(Greeter.hello());
        System.out.println(Greeter.goodbye());
    }
}
