package java.util;

/** Flags contradict each other. */
public class IllegalFormatFlagsException extends IllegalFormatException {
    private static final long serialVersionUID = 790824L;

    public IllegalFormatFlagsException(String flags) { super("Flags = '" + flags + "'"); }
}
