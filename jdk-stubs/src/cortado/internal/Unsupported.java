package cortado.internal;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;

/** The refusal of something that a JDK's library does and this one does not. */
public final class Unsupported {
    private static boolean hasWarned;

    private Unsupported() {}

    /** A program may well catch the exception and go on, so the first refusal is also told on standard error. */
    public static UnsupportedOperationException feature(String what) {
        String message = what + " is not supported by the embedded library; run with --jdk";
        PrintStream errors = new PrintStream(new FileOutputStream(FileDescriptor.err), false, Codec.UTF_8);
        if (!hasWarned) errors.println("Warning: " + message);
        hasWarned = true;
        return new UnsupportedOperationException(message);
    }
}
