package java.lang;

/** The bytes are not a well-formed class file (JVMS 4.8). */
public class ClassFormatError extends LinkageError {
    private static final long serialVersionUID = -8420114879011949195L;

    public ClassFormatError() {}
    public ClassFormatError(String message) { super(message); }
}
