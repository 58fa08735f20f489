package java.util;

/** A flag is given twice. */
public class DuplicateFormatFlagsException extends IllegalFormatException {
    private static final long serialVersionUID = 18890531L;

    public DuplicateFormatFlagsException(String flags) { super("Flags = '" + flags + "'"); }
}
