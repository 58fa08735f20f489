package java.security;

/** The checked exceptions of `java.security`. */
public class GeneralSecurityException extends Exception {
    private static final long serialVersionUID = 894798122053539237L;

    public GeneralSecurityException() {}
    public GeneralSecurityException(String message) { super(message); }
    public GeneralSecurityException(String message, Throwable cause) { super(message, cause); }
    public GeneralSecurityException(Throwable cause) { super(cause); }
}
