package java.util;

/** A scanner's next token is not of the requested type. */
public class InputMismatchException extends NoSuchElementException {
    private static final long serialVersionUID = 8811230760997066428L;

    public InputMismatchException() {}
    public InputMismatchException(String message) { super(message); }
}
