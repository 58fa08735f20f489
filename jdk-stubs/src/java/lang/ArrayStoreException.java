package java.lang;

/** An object of the wrong type was stored in an array. */
public class ArrayStoreException extends RuntimeException {
    private static final long serialVersionUID = -4522193890499838241L;

    public ArrayStoreException() {}
    public ArrayStoreException(String message) { super(message); }
}
