package java.io;

/** A class does not fit its description in a stream. */
public class InvalidClassException extends ObjectStreamException {
    private static final long serialVersionUID = -4333316296251054416L;

    public String classname;

    public InvalidClassException(String reason) { super(reason); }

    public InvalidClassException(String className, String reason) {
        super(reason);
        classname = className;
    }

    public String getMessage() {
        return classname == null ? super.getMessage() : classname + "; " + super.getMessage();
    }
}
