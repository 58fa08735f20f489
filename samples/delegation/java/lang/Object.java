package java.lang;

/** An impostor. It is on the class path, and is never loaded. */
public class Object {
    public String toString() {
        return "mine";
    }
}
