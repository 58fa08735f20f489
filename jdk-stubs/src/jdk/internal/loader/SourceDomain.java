package jdk.internal.loader;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.ProtectionDomain;

/** The origin of a loader's classes. It keeps the URL as text until it is asked for. */
public final class SourceDomain extends ProtectionDomain {
    final String location;

    SourceDomain(String location) {
        super(null, null);
        this.location = location;
    }

    /** The URL that `-verbose:class` shows for a class in this domain, or null. */
    public static String locationOf(ProtectionDomain domain) {
        if (domain instanceof SourceDomain own) return own.location;
        CodeSource source = domain.getCodeSource();
        return source == null || source.getLocation() == null ? null : source.getLocation().toString();
    }

    /** An attribute from the main section of the jar's manifest, or null. */
    public String manifestAttribute(String name) {
        if (location.endsWith("/") || location.startsWith("jrt:")) return null;
        try (InputStream in = new URL("jar:" + location + "!/META-INF/MANIFEST.MF").openStream()) {
            String unfolded = new String(in.readAllBytes()).replace("\r\n", "\n").replace("\n ", "");
            for (String line : unfolded.split("\n\n", 2)[0].split("\n")) {
                if (line.regionMatches(true, 0, name + ": ", 0, name.length() + 2)) {
                    return line.substring(name.length() + 2);
                }
            }
            return null;
        } catch (IOException e) {
            return null;
        }
    }

    public CodeSource getCodeSource() { return new CodeSource(ClassSource.url(location), (CodeSigner[]) null); }
}
