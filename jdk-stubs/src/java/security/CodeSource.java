package java.security;

import cortado.internal.SerializableOnJdk;
import java.net.URL;
import java.util.Objects;

/** The location of a group of classes. */
@SuppressWarnings({"serial", "exports"})
public class CodeSource implements SerializableOnJdk {
    private final URL location;

    public CodeSource(URL location, CodeSigner[] signers) { this.location = location; }

    public final URL getLocation() { return location; }

    public boolean equals(Object other) {
        return other instanceof CodeSource that && Objects.equals(location, that.location);
    }

    public int hashCode() { return Objects.hashCode(location); }
    public String toString() { return "(" + location + " <no signer certificates>)"; }
}
