package java.nio.charset;

/** A character that a charset has no bytes for. */
public class UnmappableCharacterException extends CharacterCodingException {
    private static final long serialVersionUID = -7026962371537706123L;

    private final int inputLength;

    public UnmappableCharacterException(int inputLength) { this.inputLength = inputLength; }

    public int getInputLength() { return inputLength; }
    public String getMessage() { return "Input length = " + inputLength; }
}
