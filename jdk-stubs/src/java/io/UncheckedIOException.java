package java.io;

import java.util.Objects;

/** Carries an IOException where no checked exception may pass. */
public class UncheckedIOException extends RuntimeException {
    private static final long serialVersionUID = -8134305061645241065L;

    public UncheckedIOException(IOException cause) { super(Objects.requireNonNull(cause)); }
    public UncheckedIOException(String message, IOException cause) { super(message, Objects.requireNonNull(cause)); }

    public IOException getCause() { return (IOException) super.getCause(); }
}
