public class Main {
    public static void main(String[] args) {
        Animal pet = new Dog();
        System.out.println(greet(pet));
        System.out.println(greet((Dog) pet));
        System.out.println(pet.sound());
    }

    static String greet(Animal animal) {
        return "overloading: greet(Animal)";
    }

    static String greet(Dog dog) {
        return "overloading: greet(Dog)";
    }
}

class Animal {
    String sound() {
        return "overriding: Animal.sound()";
    }
}

class Dog extends Animal {
    @Override
    String sound() {
        return "overriding: Dog.sound()";
    }
}
