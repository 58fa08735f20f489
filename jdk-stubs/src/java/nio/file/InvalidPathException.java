package java.nio.file;

/** A string cannot be a path. */
public class InvalidPathException extends IllegalArgumentException {
    private static final long serialVersionUID = 4355821422286746137L;

    public InvalidPathException(String input, String reason) { super(reason + ": " + input); }
}
