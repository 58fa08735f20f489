package java.lang.reflect;

/** Wraps a checked exception that a proxy's handler threw and the interface's method does not declare. */
public class UndeclaredThrowableException extends RuntimeException {
    private static final long serialVersionUID = 330127114055056639L;

    public UndeclaredThrowableException(Throwable thrown) { super(null, thrown); }
    public UndeclaredThrowableException(Throwable thrown, String message) { super(message, thrown); }

    public Throwable getUndeclaredThrowable() { return getCause(); }
}
