package java.io;

/** An object was asked for where the stream has primitive data, or no more data of this class. */
public class OptionalDataException extends ObjectStreamException {
    private static final long serialVersionUID = -8011121865681257820L;

    public int length;
    public boolean eof;

    OptionalDataException(int length) {
        this.length = length;
        eof = length == 0;
    }
}
