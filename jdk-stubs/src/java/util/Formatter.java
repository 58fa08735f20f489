package java.util;

import java.io.Closeable;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;

/** Interprets the format strings of printf. */
public final class Formatter implements Closeable, Flushable {
    private Appendable out;
    private final Locale locale;
    private IOException lastFailure;

    public Formatter() { this(null, Locale.getDefault()); }
    public Formatter(Locale locale) { this(null, locale); }
    public Formatter(Appendable out) { this(out, Locale.getDefault()); }
    public Formatter(PrintStream out) { this(out, Locale.getDefault()); }
    public Formatter(OutputStream out) { this(new OutputStreamWriter(out)); }
    public Formatter(String fileName) throws FileNotFoundException { this(new FileOutputStream(fileName)); }
    public Formatter(File file) throws FileNotFoundException { this(new FileOutputStream(file)); }

    public Formatter(Appendable out, Locale locale) {
        this.out = out != null ? out : new StringBuilder();
        this.locale = locale;
    }

    public Locale locale() { return locale; }
    public IOException ioException() { return lastFailure; }
    public String toString() { return out().toString(); }

    public Appendable out() {
        if (out == null) throw new FormatterClosedException();
        return out;
    }

    public void flush() {
        try {
            if (out() instanceof Flushable target) target.flush();
        } catch (IOException e) {
            lastFailure = e;
        }
    }

    public void close() {
        try {
            if (out instanceof Closeable target) target.close();
        } catch (IOException e) {
            lastFailure = e;
        }
        out = null;
    }

    public Formatter format(String format, Object... arguments) { return format(locale, format, arguments); }

    public Formatter format(Locale locale, String format, Object... arguments) {
        // The whole format is checked before anything is written.
        FormatSpecifier first = FormatSpecifier.parse(format);
        int written = 0;
        int ordinary = 0;
        int index = -1;
        for (FormatSpecifier specifier = first; specifier != null; specifier = specifier.next) {
            write(format.substring(written, specifier.start));
            written = specifier.end;
            Object argument = null;
            if (specifier.takesArgument()) {
                if (!specifier.repeatsArgument()) index = specifier.position > 0 ? specifier.position - 1 : ordinary++;
                if (index < 0 || arguments != null && index >= arguments.length) {
                    throw new MissingFormatArgumentException(specifier.toString());
                }
                if (arguments != null) argument = arguments[index];
            }
            write(specifier.apply(argument, locale != null ? locale : Locale.ROOT));
        }
        write(format.substring(written));
        return this;
    }

    private void write(String text) {
        try {
            if (!text.isEmpty()) out().append(text);
        } catch (IOException e) {
            lastFailure = e;
        }
    }
}
