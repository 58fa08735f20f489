public class Main {
    public static void main(String[] args) {
        new Circle().draw();
    }
}

class Shape {
    Shape() {
        draw();
    }

    void draw() {
        System.out.println("a shape");
    }
}

class Circle extends Shape {
    int radius = 5;

    @Override
    void draw() {
        System.out.println("a circle of radius " + radius);
    }
}
