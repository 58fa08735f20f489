package jdk.internal.loader;

/** The two loaders below the bootstrap loader. The VM tells them by their classes. */
public final class ClassLoaders {
    public static final ClassLoader PLATFORM = new PlatformClassLoader();
    public static final ClassLoader APP = new AppClassLoader();

    private ClassLoaders() {}

    /** Loads `java.sql`, and the jars in the folders of `java.ext.dirs`. */
    private static final class PlatformClassLoader extends BuiltinClassLoader {
        PlatformClassLoader() { super("platform", null); }
    }

    /** Loads from the class path. */
    private static final class AppClassLoader extends BuiltinClassLoader {
        AppClassLoader() { super("app", PLATFORM); }
    }
}
