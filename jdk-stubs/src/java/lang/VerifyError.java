package java.lang;

/** A class failed verification (JVMS 4.10). */
public class VerifyError extends LinkageError {
    private static final long serialVersionUID = 7001962396098498785L;

    public VerifyError() {}
    public VerifyError(String message) { super(message); }
}
