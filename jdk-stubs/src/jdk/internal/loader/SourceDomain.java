package jdk.internal.loader;

import cortado.internal.Codec;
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

    /** Refuses a class from one place for a package that has classes from another, if either seals the package. */
    public static void checkSealing(String name, String first, String second) {
        if (first.equals(second)) return;
        if ("true".equalsIgnoreCase(new SourceDomain(first).manifestAttribute(name, "Sealed"))) {
            throw new SecurityException("sealing violation: package " + name + " is sealed");
        }
        if ("true".equalsIgnoreCase(new SourceDomain(second).manifestAttribute(name, "Sealed"))) {
            throw new SecurityException("sealing violation: can't seal package " + name + ": already defined");
        }
    }

    /** An attribute from a package's section of the jar's manifest, else from the main section; or null. */
    public String manifestAttribute(String packageName, String name) {
        if (location.endsWith("/") || location.startsWith("jrt:")) return null;
        try (InputStream in = new URL("jar:" + location + "!/META-INF/MANIFEST.MF").openStream()) {
            String text = new String(in.readAllBytes(), Codec.UTF_8);
            String[] sections = text.replace("\r\n", "\n").replace("\n ", "").split("\n\n");
            String heading = "Name: " + packageName.replace('.', '/') + "/\n";
            String value = null;
            for (int i = 0; i < sections.length; i++) {
                if (i > 0 && !sections[i].stripLeading().startsWith(heading)) continue;
                for (String line : sections[i].split("\n")) {
                    boolean isIt = line.regionMatches(true, 0, name + ": ", 0, name.length() + 2);
                    if (isIt) value = line.substring(name.length() + 2);
                }
            }
            return value;
        } catch (IOException e) {
            return null;
        }
    }

    public CodeSource getCodeSource() { return new CodeSource(ClassSource.url(location), (CodeSigner[]) null); }
}
