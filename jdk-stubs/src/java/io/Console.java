package java.io;

import cortado.internal.Codec;
import cortado.internal.Terminal;
import java.nio.charset.Charset;
import jdk.internal.io.JdkConsoleImpl;

/** The terminal that the program was started from. */
public final class Console implements Flushable {
    /** The bits of ttyStatus for standard input and output. */
    private static final int INTERACTIVE = 0b11;

    static {
        if ((ttyStatus() & INTERACTIVE) == INTERACTIVE) Terminal.console = new Console();
    }

    private final BufferedReader in = new BufferedReader(new FileReader(FileDescriptor.in));
    private final PrintWriter out = new PrintWriter(new FileWriter(FileDescriptor.out), true);

    private Console() {}

    public Reader reader() { return in; }
    public PrintWriter writer() { return out; }
    public Charset charset() { return Codec.UTF_8; }
    public boolean isTerminal() { return true; }
    public void flush() { out.flush(); }
    public Console printf(String format, Object... arguments) { return format(format, arguments); }
    public String readLine() { return readLine(""); }
    public char[] readPassword() { return readPassword(""); }

    public Console format(String format, Object... arguments) {
        out.format(format, arguments);
        return this;
    }

    public String readLine(String format, Object... arguments) {
        format(format, arguments);
        try {
            return in.readLine();
        } catch (IOException e) {
            throw new IOError(e);
        }
    }

    public char[] readPassword(String format, Object... arguments) {
        boolean echoed = setEcho(false);
        // Ctrl-C at the prompt must not leave the terminal mute.
        Thread restorer = new Thread(() -> setEcho(echoed), "Console");
        Runtime.getRuntime().addShutdownHook(restorer);
        try {
            String line = readLine(format, arguments);
            out.println();
            return line == null ? null : line.toCharArray();
        } finally {
            setEcho(echoed);
            Runtime.getRuntime().removeShutdownHook(restorer);
        }
    }

    private static boolean setEcho(boolean on) {
        try {
            return JdkConsoleImpl.echo(on);
        } catch (IOException e) {
            throw new IOError(e);
        }
    }

    private static native int ttyStatus();
}
