package java.security;

/** A loader that records where its classes came from. */
public class SecureClassLoader extends ClassLoader {
    static {
        registerAsParallelCapable();
    }

    protected SecureClassLoader() {}
    protected SecureClassLoader(ClassLoader parent) { super(parent); }
    protected SecureClassLoader(String name, ClassLoader parent) { super(name, parent); }

    protected final Class<?> defineClass(String name, byte[] bytes, int offset, int length, CodeSource source) {
        return defineClass(name, bytes, offset, length, source == null ? null : new ProtectionDomain(source, null));
    }
}
