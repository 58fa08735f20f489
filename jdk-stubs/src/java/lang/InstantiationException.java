package java.lang;

/** Reflection cannot make an instance of the class. */
public class InstantiationException extends ReflectiveOperationException {
    private static final long serialVersionUID = -8441929162975509110L;

    public InstantiationException() {}
    public InstantiationException(String message) { super(message); }
}
