package java.lang;

/** A class has changed in a way that breaks its users. */
public class IncompatibleClassChangeError extends LinkageError {
    private static final long serialVersionUID = -4914975503642802119L;

    public IncompatibleClassChangeError() {}
    public IncompatibleClassChangeError(String message) { super(message); }
}
