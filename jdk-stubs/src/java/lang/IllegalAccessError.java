package java.lang;

/** A reference names a class or member that is not accessible (JVMS 5.4.4). */
public class IllegalAccessError extends IncompatibleClassChangeError {
    private static final long serialVersionUID = -8988904074992417891L;

    public IllegalAccessError() {}
    public IllegalAccessError(String message) { super(message); }
}
