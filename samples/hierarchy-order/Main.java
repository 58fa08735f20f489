public class Main {
    public static void main(String[] args) {
        new Dog();
        new Dog();
    }
}

class Animal {
    static int legs = 4;

    {
        System.out.println("Animal: instance block");
    }

    Animal() {
        System.out.println("Animal: constructor");
    }
}

class Dog extends Animal {
    static int paws = legs;

    {
        System.out.println("Dog: instance block");
    }

    Dog() {
        System.out.println("Dog: constructor");
    }
}
