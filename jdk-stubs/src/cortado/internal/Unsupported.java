package cortado.internal;

/** The refusal of something that a JDK's library does and this one does not. */
public final class Unsupported {
    private Unsupported() {}

    public static UnsupportedOperationException feature(String what) {
        return new UnsupportedOperationException(what + " is not supported by the embedded library; run with --jdk");
    }
}
