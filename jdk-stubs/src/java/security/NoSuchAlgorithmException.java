package java.security;

/** No algorithm has this name. */
public class NoSuchAlgorithmException extends GeneralSecurityException {
    private static final long serialVersionUID = -7443947487218346562L;

    public NoSuchAlgorithmException() {}
    public NoSuchAlgorithmException(String message) { super(message); }
    public NoSuchAlgorithmException(String message, Throwable cause) { super(message, cause); }
    public NoSuchAlgorithmException(Throwable cause) { super(cause); }
}
