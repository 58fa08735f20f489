public class Main {
    static class Shape {
        int side = 2;

        int side() {
            return side;
        }

        synchronized int area(int scale) {
            return side() * side() / scale;
        }
    }

    static class Circle extends Shape {
        @Override
        int area(int scale) {
            return 3;
        }
    }

    static class Late {
        static final int VALUE = announce();

        static int announce() {
            System.out.println("Late is initialized");
            return 5;
        }
    }

    static int measure(Shape shape, int scale, boolean late) {
        return shape.side() + shape.area(scale) + (late ? Late.VALUE : 0);
    }

    public static void main(String[] args) {
        Shape square = new Shape(), circle = new Circle();
        long sum = 0;
        for (int round = 0; round < 200_000; round++) {
            // Only once the loop is hot does anything unusual happen.
            Shape shape = round == 150_000 ? null : round > 190_000 ? circle : square;
            try {
                sum += measure(shape, round == 160_000 ? 0 : 1, round >= 170_000);
            } catch (RuntimeException e) {
                System.out.println(round + ": " + e + ", locked: " + Thread.holdsLock(square));
                for (StackTraceElement frame : e.getStackTrace()) System.out.println("  " + frame);
            }
        }
        System.out.println(sum);
    }
}
