package java.security;

import java.net.URL;
import java.util.Objects;

/** The location of a group of classes. */
public class CodeSource {
    private final URL location;

    public CodeSource(URL location, CodeSigner[] signers) { this.location = location; }

    public final URL getLocation() { return location; }

    public boolean equals(Object other) {
        return other instanceof CodeSource that && Objects.equals(location, that.location);
    }

    public int hashCode() { return Objects.hashCode(location); }
    public String toString() { return "(" + location + " <no signer certificates>)"; }
}
