package java.util;

/** A conversion takes no precision. */
public class IllegalFormatPrecisionException extends IllegalFormatException {
    private static final long serialVersionUID = 18711008L;

    public IllegalFormatPrecisionException(int precision) { super(Integer.toString(precision)); }
}
