package java.io;

import cortado.internal.Codec;
import java.nio.charset.Charset;
import java.util.Formatter;
import java.util.Locale;

/** Prints values as text, and records failures instead of throwing them. */
public class PrintWriter extends Writer {
    protected Writer out;
    private final boolean autoFlush;
    private boolean trouble;
    /** One that it writes to, which keeps its failures to itself. */
    private PrintStream stream;

    public PrintWriter(Writer out) { this(out, false); }
    public PrintWriter(OutputStream out) { this(out, false); }

    public PrintWriter(OutputStream out, boolean autoFlush) {
        this(out, autoFlush, out instanceof PrintStream own ? own.charset() : Charset.defaultCharset());
    }

    public PrintWriter(OutputStream out, boolean autoFlush, Charset charset) {
        this(new OutputStreamWriter(out, charset), autoFlush);
        if (out instanceof PrintStream own) stream = own;
    }

    public PrintWriter(String name) throws FileNotFoundException { this(new FileOutputStream(name)); }
    public PrintWriter(File file) throws FileNotFoundException { this(new FileOutputStream(file)); }
    public PrintWriter(String name, String charset) throws IOException { this(name, Codec.named(charset)); }
    public PrintWriter(File file, String charset) throws IOException { this(file, Codec.named(charset)); }
    public PrintWriter(String name, Charset charset) throws IOException { this(new FileWriter(name, charset)); }
    public PrintWriter(File file, Charset charset) throws IOException { this(new FileWriter(file, charset)); }

    public PrintWriter(Writer out, boolean autoFlush) {
        super(out);
        this.out = out;
        this.autoFlush = autoFlush;
    }

    protected void setError() { trouble = true; }
    protected void clearError() { trouble = false; }

    public boolean checkError() {
        if (out != null) flush();
        if (stream != null && stream.checkError()) return true;
        return trouble || out instanceof PrintWriter inner && inner.checkError();
    }

    private Writer target() throws IOException {
        Writer target = out;
        if (target == null) throw new IOException("Stream closed");
        return target;
    }

    public void flush() {
        try {
            target().flush();
        } catch (IOException e) {
            trouble = true;
        }
    }

    public void close() {
        try {
            if (out != null) out.close();
        } catch (IOException e) {
            trouble = true;
        }
        out = null;
    }

    private void emit(String text, int offset, int length) {
        try {
            target().write(text, offset, length);
        } catch (IOException e) {
            trouble = true;
        }
    }

    public void write(int c) { emit(String.valueOf((char) c), 0, 1); }
    public void write(char[] chars) { write(chars, 0, chars.length); }
    public void write(char[] chars, int offset, int length) { emit(new String(chars, offset, length), 0, length); }
    public void write(String text) { write(text, 0, text.length()); }
    public void write(String text, int offset, int length) { emit(text, offset, length); }

    public void print(String text) { write(text == null ? "null" : text); }
    public void print(boolean value) { write(String.valueOf(value)); }
    public void print(char value) { write(value); }
    public void print(int value) { write(String.valueOf(value)); }
    public void print(long value) { write(String.valueOf(value)); }
    public void print(float value) { write(String.valueOf(value)); }
    public void print(double value) { write(String.valueOf(value)); }
    public void print(char[] value) { write(value); }
    public void print(Object value) { write(String.valueOf(value)); }

    public void println() {
        emit(System.lineSeparator(), 0, System.lineSeparator().length());
        if (autoFlush) flush();
    }

    public void println(String text) {
        synchronized (lock) {
            print(text);
            println();
        }
    }

    public void println(boolean value) { synchronized (lock) { print(value); println(); } }
    public void println(char value) { synchronized (lock) { print(value); println(); } }
    public void println(int value) { synchronized (lock) { print(value); println(); } }
    public void println(long value) { synchronized (lock) { print(value); println(); } }
    public void println(float value) { synchronized (lock) { print(value); println(); } }
    public void println(double value) { synchronized (lock) { print(value); println(); } }
    public void println(char[] value) { synchronized (lock) { print(value); println(); } }
    public void println(Object value) { synchronized (lock) { print(String.valueOf(value)); println(); } }

    public PrintWriter printf(String format, Object... arguments) { return format(format, arguments); }

    public PrintWriter printf(Locale locale, String format, Object... arguments) {
        return format(locale, format, arguments);
    }

    public PrintWriter format(String format, Object... arguments) {
        return format(Locale.getDefault(), format, arguments);
    }

    public PrintWriter format(Locale locale, String format, Object... arguments) {
        synchronized (lock) {
            new Formatter(this, locale).format(format, arguments);
            if (autoFlush) flush();
        }
        return this;
    }

    public PrintWriter append(char c) { return append(String.valueOf(c)); }

    public PrintWriter append(CharSequence text, int start, int end) {
        return append(String.valueOf(text).substring(start, end));
    }

    public PrintWriter append(CharSequence text) {
        write(String.valueOf(text));
        return this;
    }
}
