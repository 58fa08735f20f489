package java.lang;

/** A serious fault of unknown kind. */
public class UnknownError extends VirtualMachineError {
    private static final long serialVersionUID = 2524784860676771849L;

    public UnknownError() {}
    public UnknownError(String message) { super(message); }
}
