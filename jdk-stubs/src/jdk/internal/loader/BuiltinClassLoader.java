package jdk.internal.loader;

import java.net.URL;
import java.util.Enumeration;

/** The platform and application loaders. A miss is routine for them, so among themselves they answer with null. */
public abstract class BuiltinClassLoader extends ClassLoader {
    private final ClassSource[] sources;

    BuiltinClassLoader(String name, ClassLoader parent, ClassSource[] sources) {
        super(name, parent);
        this.sources = sources;
    }

    /** Whether the class is in the library's archive but belongs to the platform loader, as it does in a JDK. */
    public static boolean isPlatformClass(String name) { return name.startsWith("java.sql."); }

    public static URL findBootResource(String name) { return new ClassSource.Boot("java.base").find(name); }

    public final Class<?> loadClassOrNull(String name) throws ClassNotFoundException {
        return super.loadClass(name, false);
    }

    protected final Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Class<?> type = loadClassOrNull(name);
        if (type == null) throw new ClassNotFoundException(name);
        return type;
    }

    protected Class<?> findClass(String name) {
        for (ClassSource source : sources) {
            Class<?> type = defineFrom(source, name);
            if (type != null) return type;
        }
        return null;
    }

    final Class<?> defineFrom(ClassSource source, String name) {
        byte[] bytes = source.readClass(name);
        return bytes == null ? null : defineClass(name, bytes, 0, bytes.length, source.domain);
    }

    protected final URL findResource(String name) { return ClassSource.findFirst(sources, name); }
    protected final Enumeration<URL> findResources(String name) { return ClassSource.findAll(sources, name); }
}
