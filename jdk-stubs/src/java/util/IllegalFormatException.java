package java.util;

/** A format string is faulty, or does not fit its arguments. */
public class IllegalFormatException extends IllegalArgumentException {
    private static final long serialVersionUID = 18830826L;

    IllegalFormatException(String message) { super(message); }
}
