package jdk.internal.io;

import java.io.IOException;

/** The terminal's setting that hides a password. */
public final class JdkConsoleImpl {
    private JdkConsoleImpl() {}

    /** Returns the setting as it was. */
    public static native boolean echo(boolean on) throws IOException;
}
