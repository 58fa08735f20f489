package java.lang;

/** Holds the class of the type `void`. */
public final class Void {
    public static final Class<Void> TYPE = Class.getPrimitiveClass("void");

    private Void() {}
}
