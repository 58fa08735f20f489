package java.lang.reflect;

/** A Signature attribute is malformed. */
public class GenericSignatureFormatError extends ClassFormatError {
    private static final long serialVersionUID = 6709919147137911034L;

    public GenericSignatureFormatError() {}
    public GenericSignatureFormatError(String message) { super(message); }
}
