package java.util;

/** A format asks for more arguments than it got. */
public class MissingFormatArgumentException extends IllegalFormatException {
    private static final long serialVersionUID = 19190115L;

    public MissingFormatArgumentException(String specifier) { super("Format specifier '" + specifier + "'"); }
}
