package java.lang;

/** `new` names an abstract class or an interface. */
public class InstantiationError extends IncompatibleClassChangeError {
    private static final long serialVersionUID = -4885810657349421204L;

    public InstantiationError() {}
    public InstantiationError(String message) { super(message); }
}
