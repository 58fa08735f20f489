package java.lang;

/** The selected method has no body (JVMS 6.5). */
public class AbstractMethodError extends IncompatibleClassChangeError {
    private static final long serialVersionUID = -1654391082989018462L;

    public AbstractMethodError() {}
    public AbstractMethodError(String message) { super(message); }
}
