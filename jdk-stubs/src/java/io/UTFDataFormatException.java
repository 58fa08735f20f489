package java.io;

/** The bytes are not modified UTF-8, or a string is too long for it. */
public class UTFDataFormatException extends IOException {
    private static final long serialVersionUID = 420743449228280612L;

    public UTFDataFormatException() {}
    public UTFDataFormatException(String message) { super(message); }
}
