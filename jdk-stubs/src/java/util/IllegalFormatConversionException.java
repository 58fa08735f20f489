package java.util;

/** An argument's type does not fit its conversion. */
public class IllegalFormatConversionException extends IllegalFormatException {
    private static final long serialVersionUID = 17000126L;

    private final char c;
    private final Class<?> arg;

    public IllegalFormatConversionException(char conversion, Class<?> type) {
        super(conversion + " != " + type.getName());
        c = conversion;
        arg = type;
    }

    public char getConversion() { return c; }
    public Class<?> getArgumentClass() { return arg; }
}
