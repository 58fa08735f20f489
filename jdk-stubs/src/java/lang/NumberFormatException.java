package java.lang;

/** The text is not a number. */
public class NumberFormatException extends IllegalArgumentException {
    private static final long serialVersionUID = -2848938806368998894L;

    public NumberFormatException() {}
    public NumberFormatException(String message) { super(message); }
}
