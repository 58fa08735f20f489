package java.lang;

/** A class that code refers to is missing or unusable (JVMS 5.3). */
public class NoClassDefFoundError extends LinkageError {
    private static final long serialVersionUID = 9095859863287012458L;

    public NoClassDefFoundError() {}
    public NoClassDefFoundError(String message) { super(message); }
}
