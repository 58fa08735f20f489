package java.lang;

/** A class would be its own supertype (JVMS 5.3.5). */
public class ClassCircularityError extends LinkageError {
    private static final long serialVersionUID = 1054362542914539689L;

    public ClassCircularityError() {}
    public ClassCircularityError(String message) { super(message); }
}
