package java.lang;

/** An object was cast to a type that it does not have. */
public class ClassCastException extends RuntimeException {
    private static final long serialVersionUID = -9223365651070458532L;

    public ClassCastException() {}
    public ClassCastException(String message) { super(message); }
}
