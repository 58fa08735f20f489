package java.util;

/** A conversion takes no width. */
public class IllegalFormatWidthException extends IllegalFormatException {
    private static final long serialVersionUID = 16660902L;

    public IllegalFormatWidthException(int width) { super(Integer.toString(width)); }
}
