package java.util;

/** A flag needs a width. */
public class MissingFormatWidthException extends IllegalFormatException {
    private static final long serialVersionUID = 15560123L;

    public MissingFormatWidthException(String specifier) { super(specifier); }
}
