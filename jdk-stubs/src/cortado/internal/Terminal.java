package cortado.internal;

import java.io.Console;
import jdk.internal.misc.Unsafe;

/** Hands System the console that only java.io may make. */
public final class Terminal {
    /** Set as Console is initialized; null unless standard input and output are a terminal. */
    public static Console console;

    private Terminal() {}

    public static Console console() {
        Unsafe.getUnsafe().ensureClassInitialized(Console.class);
        return console;
    }
}
