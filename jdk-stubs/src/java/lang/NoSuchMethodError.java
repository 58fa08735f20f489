package java.lang;

/** Method resolution failed (JVMS 5.4.3.3). */
public class NoSuchMethodError extends IncompatibleClassChangeError {
    private static final long serialVersionUID = -3765521442372831335L;

    public NoSuchMethodError() {}
    public NoSuchMethodError(String message) { super(message); }
}
