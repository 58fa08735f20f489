package java.lang;

/** The class file's version is not supported (JVMS 4.1). */
public class UnsupportedClassVersionError extends ClassFormatError {
    private static final long serialVersionUID = -7123279212883497373L;

    public UnsupportedClassVersionError() {}
    public UnsupportedClassVersionError(String message) { super(message); }
}
