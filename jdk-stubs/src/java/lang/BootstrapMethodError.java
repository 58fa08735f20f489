package java.lang;

/** A dynamic call site or constant could not be resolved (JVMS 5.4.3.6). */
public class BootstrapMethodError extends LinkageError {
    private static final long serialVersionUID = 292L;

    public BootstrapMethodError() {}
    public BootstrapMethodError(String message) { super(message); }
    public BootstrapMethodError(String message, Throwable cause) { super(message, cause); }
    public BootstrapMethodError(Throwable cause) { super(cause == null ? null : cause.toString(), cause); }
}
