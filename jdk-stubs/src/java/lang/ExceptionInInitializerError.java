package java.lang;

/** A static initializer threw an exception (JVMS 5.5, step 11). */
public class ExceptionInInitializerError extends LinkageError {
    private static final long serialVersionUID = 1521711792217232256L;

    public ExceptionInInitializerError() { super(null, null); }
    public ExceptionInInitializerError(String message) { super(message, null); }
    public ExceptionInInitializerError(Throwable thrown) { super(null, thrown); }

    public Throwable getException() { return getCause(); }
}
