public class Main {
    interface Sized { int size(); }

    abstract static class Shape implements Sized {
        int side = 3;

        int inherited() { return side + size(); }
    }

    static class Square extends Shape {
        public int size() { return side * side; }
    }

    static class Line extends Shape {
        public int size() { return side; }
    }

    static final class Dot extends Shape {
        public int size() { return 0; }
    }

    static class Stranger extends Square {
        @Override
        int inherited() { return -1000; }
    }

    static int sizeOf(Object value) { return ((Sized) value).size(); }

    static int sideOf(Object value) { return value == null ? -1 : ((Square) value).side; }

    static int visit(Object value) {
        try {
            return ((Shape) value).inherited() + sizeOf(value) * 7;
        } catch (NullPointerException | ClassCastException wrong) {
            return wrong instanceof ClassCastException ? 11 : 13;
        }
    }

    /** The class of each argument is known here, and a `Dot` is no `Square`. */
    static int known(int round) {
        try {
            return sideOf(new Square()) + (round % 50 == 0 ? sideOf(new Dot()) : sizeOf(new Dot()));
        } catch (ClassCastException wrong) {
            return 17;
        }
    }

    public static void main(String[] args) {
        Object[] values = {new Square(), new Line(), new Dot(), new Stranger(), null, "text"};
        for (int count = 2; count <= values.length; count++) {
            long sum = 0;
            for (int round = 0; round < 3000; round++) sum = sum * 31 + visit(values[round % count]) + known(round);
            System.out.println(count + " " + sum);
        }
    }
}
