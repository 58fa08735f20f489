package java.lang;

/** The thread's stack has no room for a frame. */
public class StackOverflowError extends VirtualMachineError {
    private static final long serialVersionUID = 8609175038441759607L;

    public StackOverflowError() {}
    public StackOverflowError(String message) { super(message); }
}
