package java.io;

import cortado.internal.Codec;
import cortado.internal.Natives;
import java.nio.charset.Charset;
import java.util.Formatter;
import java.util.Locale;

/** Prints values as text. It holds nothing back, and records failures instead of throwing them. */
public class PrintStream extends FilterOutputStream implements Appendable, Closeable {
    /** The VM sets it, which spares each line a call. */
    private static String lineSeparator;

    private final boolean autoFlush;
    /** Null stands for UTF-8, so that printing as a rule loads no charset. */
    private final Charset charset;
    /** Made when the charset or a lone surrogate calls for it. It remembers the first half of a pair. */
    private Codec.Encoder encoder;
    private boolean trouble;
    private boolean isClosing;

    public PrintStream(OutputStream out) { this(out, false); }
    public PrintStream(OutputStream out, boolean autoFlush) { this(out, autoFlush, (Charset) null); }
    public PrintStream(String name) throws FileNotFoundException { this(new FileOutputStream(name)); }
    public PrintStream(File file) throws FileNotFoundException { this(new FileOutputStream(file)); }
    public PrintStream(String name, Charset charset) throws IOException { this(new File(name), charset); }
    public PrintStream(String name, String charset) throws IOException { this(name, Codec.named(charset)); }
    public PrintStream(File file, String charset) throws IOException { this(file, Codec.named(charset)); }

    public PrintStream(File file, Charset charset) throws IOException {
        this(new FileOutputStream(file), false, charset);
    }

    public PrintStream(OutputStream out, boolean autoFlush, String charset) throws UnsupportedEncodingException {
        this(out, autoFlush, Codec.named(charset));
    }

    public PrintStream(OutputStream out, boolean autoFlush, Charset charset) {
        super(out);
        if (out == null) throw new NullPointerException("Null output stream");
        this.autoFlush = autoFlush;
        if (charset == null) charset = out instanceof PrintStream inner ? inner.charset() : Charset.defaultCharset();
        this.charset = charset == Codec.UTF_8 ? null : charset;
    }

    public Charset charset() { return charset != null ? charset : Codec.UTF_8; }
    protected void setError() { trouble = true; }
    protected void clearError() { trouble = false; }

    public boolean checkError() {
        if (out != null) flush();
        return trouble || out instanceof PrintStream inner && inner.checkError();
    }

    private OutputStream target() throws IOException {
        if (out == null) throw new IOException("Stream closed");
        return out;
    }

    public synchronized void flush() {
        try {
            target().flush();
        } catch (IOException e) {
            trouble = true;
        }
    }

    public synchronized void close() {
        try {
            if (out != null && !isClosing) {
                isClosing = true;
                try (OutputStream target = out) {
                    byte[] rest = encoder == null ? new byte[0] : encoder.encode("", true);
                    if (rest.length > 0) target.write(rest);
                    target.flush();
                }
            }
        } catch (IOException e) {
            trouble = true;
        }
        out = null;
    }

    public synchronized void write(int value) {
        try {
            target().write(value);
            if (autoFlush && value == '\n') out.flush();
        } catch (IOException e) {
            trouble = true;
        }
    }

    public synchronized void write(byte[] bytes, int offset, int length) {
        try {
            target().write(bytes, offset, length);
            if (autoFlush) out.flush();
        } catch (IOException e) {
            trouble = true;
        }
    }

    public void write(byte[] bytes) throws IOException { write(bytes, 0, bytes.length); }
    public void writeBytes(byte[] bytes) { write(bytes, 0, bytes.length); }

    private synchronized void emit(String text) {
        byte[] bytes = charset == null && encoder == null ? Natives.toUtf8(text) : null;
        if (bytes == null) bytes = encode(text);
        write(bytes, 0, bytes.length);
    }

    private byte[] encode(String text) {
        if (encoder == null) encoder = Codec.of(charset()).encoder();
        return encoder.encode(text, false);
    }

    private void emitLine(String text, char type) {
        if (getClass() == PrintStream.class) emit((text == null ? "null" : text).concat(lineSeparator));
        else printAndEndLine(text, type);
    }

    /** A subclass may have overridden the `print` for this type, which is named by its descriptor. */
    private synchronized void printAndEndLine(String text, char type) {
        switch (type) {
            case 'Z' -> print(Boolean.parseBoolean(text));
            case 'C' -> print(text.charAt(0));
            case 'I' -> print(Integer.parseInt(text));
            case 'J' -> print(Long.parseLong(text));
            case 'F' -> print(Float.parseFloat(text));
            case 'D' -> print(Double.parseDouble(text));
            case '[' -> print(text.toCharArray());
            default -> print(text);
        }
        emit(lineSeparator);
    }

    public void print(String text) { emit(text == null ? "null" : text); }
    public void print(boolean value) { emit(String.valueOf(value)); }
    public void print(char value) { emit(String.valueOf(value)); }
    public void print(int value) { emit(String.valueOf(value)); }
    public void print(long value) { emit(String.valueOf(value)); }
    public void print(float value) { emit(String.valueOf(value)); }
    public void print(double value) { emit(String.valueOf(value)); }
    public void print(char[] value) { emit(out == null ? "" : String.valueOf(value)); }
    public void print(Object value) { emit(String.valueOf(value)); }

    public void println() { emit(lineSeparator); }
    public void println(String text) { emitLine(text, 'L'); }
    public void println(boolean value) { emitLine(String.valueOf(value), 'Z'); }
    public void println(char value) { emitLine(String.valueOf(value), 'C'); }
    public void println(int value) { emitLine(String.valueOf(value), 'I'); }
    public void println(long value) { emitLine(String.valueOf(value), 'J'); }
    public void println(float value) { emitLine(String.valueOf(value), 'F'); }
    public void println(double value) { emitLine(String.valueOf(value), 'D'); }
    public void println(char[] value) { emitLine(out == null ? "" : String.valueOf(value), '['); }
    public void println(Object value) { emitLine(String.valueOf(value), 'L'); }

    public PrintStream printf(String format, Object... arguments) { return format(format, arguments); }

    public PrintStream printf(Locale locale, String format, Object... arguments) {
        return format(locale, format, arguments);
    }

    public PrintStream format(String format, Object... arguments) {
        return format(Locale.getDefault(), format, arguments);
    }

    /** What comes before a faulty specifier is still printed. */
    public synchronized PrintStream format(Locale locale, String format, Object... arguments) {
        trouble |= out == null;
        if (out == null) return this;
        // The pieces go out at once, unless the program's own code could see that.
        boolean isPlain = getClass() == PrintStream.class;
        for (int i = 0; arguments != null && i < arguments.length; i++) {
            isPlain &= arguments[i] instanceof String || arguments[i] instanceof Number;
        }
        StringBuilder text = new StringBuilder();
        try {
            new Formatter(isPlain ? text : (Appendable) this, locale).format(format, arguments);
        } finally {
            if (isPlain) print(text.toString());
        }
        return this;
    }

    public PrintStream append(char c) { return append(String.valueOf(c)); }

    public PrintStream append(CharSequence text, int start, int end) {
        return append(String.valueOf(text).substring(start, end));
    }

    public PrintStream append(CharSequence text) {
        print(String.valueOf(text));
        return this;
    }
}
