public class Main {
    public static void main(String[] args) {
        new Both();
        System.out.println(Derived.NAME);
    }

    static String name(String text) {
        return text;
    }
}

interface Plain {
    String NAME = Main.name("plain");
}

interface WithDefault {
    String TITLE = Main.name("with default");

    default void greet() {}
}

class Both implements Plain, WithDefault {}

interface Derived extends Plain {
    String NAME = Main.name("derived");
}
