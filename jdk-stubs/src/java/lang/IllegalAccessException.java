package java.lang;

/** Reflection met a member that the caller may not use. */
public class IllegalAccessException extends ReflectiveOperationException {
    private static final long serialVersionUID = 6616958222490762034L;

    public IllegalAccessException() {}
    public IllegalAccessException(String message) { super(message); }
}
