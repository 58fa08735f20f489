package java.nio.charset;

/** No charset has this name. */
public class UnsupportedCharsetException extends IllegalArgumentException {
    private static final long serialVersionUID = 1490765524727386367L;

    public UnsupportedCharsetException(String name) { super(name); }

    public String getCharsetName() { return getMessage(); }
}
