package p;

/** It names the others, so that they can be read and verified before they are loaded. */
public class Shapes {
    static Object[] all() {
        return new Object[] {new Drawing(), new Square(), new Orphan(), new Circle()};
    }
}

class Shape {}

class Square extends Shape {}

/** An earlier entry of the class path has a Circle that is no Shape. */
class Circle extends Shape {}

class Drawing {
    static Shape make() {
        return new Circle();
    }
}

class Plan {
    static Shape make() {
        return new Square();
    }
}

class Gone {}

class Orphan extends Gone {}
