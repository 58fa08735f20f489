package java.lang;

/** Field resolution failed (JVMS 5.4.3.2). */
public class NoSuchFieldError extends IncompatibleClassChangeError {
    private static final long serialVersionUID = -3456430195886129035L;

    public NoSuchFieldError() {}
    public NoSuchFieldError(String message) { super(message); }
}
