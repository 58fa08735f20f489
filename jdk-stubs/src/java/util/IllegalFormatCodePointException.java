package java.util;

/** The number given for a character is not a code point. */
public class IllegalFormatCodePointException extends IllegalFormatException {
    private static final long serialVersionUID = 19080630L;

    public IllegalFormatCodePointException(int codePoint) { super("Code point = 0x" + Integer.toHexString(codePoint)); }
}
