package java.io;

/** The input ended too early. */
public class EOFException extends IOException {
    private static final long serialVersionUID = 6433858223774886977L;

    public EOFException() {}
    public EOFException(String message) { super(message); }
}
