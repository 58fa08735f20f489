package java.util;

/** A format names a conversion that does not exist. */
public class UnknownFormatConversionException extends IllegalFormatException {
    private static final long serialVersionUID = 19060418L;

    private final String s;

    public UnknownFormatConversionException(String conversion) {
        super("Conversion = '" + conversion + "'");
        s = conversion;
    }

    public String getConversion() { return s; }
}
