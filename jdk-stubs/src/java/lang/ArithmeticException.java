package java.lang;

/** An integer division by zero, or an exact operation that overflows. */
public class ArithmeticException extends RuntimeException {
    private static final long serialVersionUID = 2256477558314496007L;

    public ArithmeticException() {}
    public ArithmeticException(String message) { super(message); }
}
