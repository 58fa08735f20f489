package jdk.internal.loader;

import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.ProtectionDomain;

/** The origin of a loader's classes. It keeps the URL as text until it is asked for, which spares every start. */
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

    public CodeSource getCodeSource() { return new CodeSource(ClassSource.url(location), (CodeSigner[]) null); }
}
