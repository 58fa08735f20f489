public class Main {
    static class Shape {
        int size() {
            return 1;
        }
    }

    static class Named extends Shape {
        int[] letters = {3};

        int size() {
            return letters[0];
        }
    }

    static class Square extends Named {}

    static class Circle extends Named {}

    static class Star extends Named {}

    /** It has a number where the others have an array. */
    static class Counted extends Shape {
        int count = 0x76543210;

        int size() {
            return 7;
        }
    }

    static int quotients(int dividend, int divisor, int rounds) {
        int sum = 0;
        for (int i = 0; i < rounds; i++) {
            sum += dividend / divisor;
        }
        return sum;
    }

    static int failures(int dividend, int rounds) {
        int sum = 0;
        for (int i = 0; i < rounds; i++) {
            try {
                sum += dividend / 0;
            } catch (ArithmeticException e) {
                sum++;
            }
        }
        return sum;
    }

    static int sizes(Shape shape, int rounds) {
        int sum = shape.size();
        for (int i = 0; i < rounds; i++) {
            sum += shape.size();
        }
        return sum;
    }

    public static void main(String[] args) {
        long sum = 0;
        for (int i = 0; i < 30_000; i++) {
            sum += quotients(i, 3, 10);
        }
        for (int i = 0; i < 300_000; i++) {
            sum += quotients(i, 0, 0);
        }
        System.out.println("no round divides by zero: " + sum);

        sum = 0;
        for (int i = 0; i < 3000; i++) {
            sum += failures(i, 10);
        }
        System.out.println("each round divides by zero: " + sum);

        sum = 0;
        Shape[] shapes = {new Square(), new Circle(), new Star()};
        Shape counted = new Counted();
        for (int i = 0; i < 600_000; i++) {
            boolean isOther = i > 100_000 && i % 1000 == 0;
            sum += sizes(isOther ? counted : shapes[i % 3], isOther ? 0 : 10);
        }
        System.out.println("no round has the other class: " + sum);
    }
}
