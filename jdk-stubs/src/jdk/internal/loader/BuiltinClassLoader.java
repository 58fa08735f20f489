package jdk.internal.loader;

import cortado.internal.Natives;
import java.net.URL;
import java.security.ProtectionDomain;
import java.util.Enumeration;

/** The platform and application loaders. The VM finds their classes; all else is made when a program asks for it. */
public abstract class BuiltinClassLoader extends ClassLoader {
    private ClassSource[] sources;

    BuiltinClassLoader() {}

    /** Whether the class is in the library's archive but belongs to the platform loader, as it does in a JDK. */
    public static boolean isPlatformClass(String name) { return name.startsWith("java.sql."); }

    public static URL findBootResource(String name) { return new ClassSource.Boot().find(name); }

    protected final Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Class<?> type = Natives.loadWithBuiltInLoader(this, name);
        if (type == null) throw new ClassNotFoundException(name);
        return type;
    }

    /** The domain of the classes that this loader found at a URL. */
    public final ProtectionDomain domainAt(String location) {
        for (ClassSource source : sources()) {
            if (source.domain.location.equals(location)) return source.domain;
        }
        return new SourceDomain(location);
    }

    protected final URL findResource(String name) { return ClassSource.findFirst(sources(), name); }
    protected final Enumeration<URL> findResources(String name) { return ClassSource.findAll(sources(), name); }

    private synchronized ClassSource[] sources() {
        if (sources == null) sources = ClassSource.of(Natives.builtInPath(this));
        return sources;
    }
}
