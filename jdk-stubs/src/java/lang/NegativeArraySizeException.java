package java.lang;

/** An array's length must not be negative. */
public class NegativeArraySizeException extends RuntimeException {
    private static final long serialVersionUID = -8960118058596991861L;

    public NegativeArraySizeException() {}
    public NegativeArraySizeException(String message) { super(message); }
}
