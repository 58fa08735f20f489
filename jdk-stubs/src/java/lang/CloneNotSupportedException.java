package java.lang;

/** The object's class does not implement Cloneable. */
public class CloneNotSupportedException extends Exception {
    private static final long serialVersionUID = 5195511250079656443L;

    public CloneNotSupportedException() {}
    public CloneNotSupportedException(String message) { super(message); }
}
