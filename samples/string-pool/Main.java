public class Main {
    public static void main(String[] args) {
        String literal = "cortado";
        String half = "cor";
        String built = half + "tado";

        System.out.println("the same literal in another class: " + (literal == Menu.drink));
        System.out.println("a sum of constants:                " + (literal == "cor" + "tado"));
        System.out.println("a sum at run time:                 " + (literal == built));
        System.out.println("new String:                        " + (literal == new String("cortado")));
        System.out.println("intern:                            " + (literal == built.intern()));
        System.out.println("equals:                            " + literal.equals(built));
    }
}

class Menu {
    static String drink = "cortado";
}
