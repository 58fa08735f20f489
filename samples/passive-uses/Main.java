public class Main {
    public static void main(String[] args) throws Exception {
        System.out.println(Child.inherited);
        System.out.println(new Element[3].length);
        System.out.println(Limits.MAXIMUM);
        System.out.println(Literal.class.getName());

        ClassLoader loader = Main.class.getClassLoader();
        Class.forName("Named", false, loader);
        loader.loadClass("Loaded");
    }
}

class Parent {
    static int inherited = 1;
}

class Child extends Parent {
    static {
        System.out.println("never printed");
    }
}

class Element {}

class Limits {
    static final int MAXIMUM = 100;
}

class Literal {}

class Named {}

class Loaded {}
