package java.lang;

/** No pattern of an exhaustive switch matched, or a record's accessor failed. */
public class MatchException extends RuntimeException {
    private static final long serialVersionUID = 0L;

    public MatchException(String message, Throwable cause) { super(message, cause); }
}
