public class Main {
    public static void main(String[] args) {
        new Thread(() -> System.out.println(Egg.age), "other").start();
        System.out.println(Hen.age);
    }

    static void pause() {
        try {
            Thread.sleep(100);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}

class Hen {
    static int age;

    static {
        Main.pause();
        age = Egg.age + 1;
    }
}

class Egg {
    static int age;

    static {
        Main.pause();
        age = Hen.age + 1;
    }
}
