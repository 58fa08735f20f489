package java.lang.reflect;

/** The member belongs to a package that is not open to the caller. */
public class InaccessibleObjectException extends RuntimeException {
    private static final long serialVersionUID = 4158786093378140901L;

    public InaccessibleObjectException() {}
    public InaccessibleObjectException(String message) { super(message); }
}
