package jdk.internal.loader;

/** The two loaders below the bootstrap loader. The VM makes them before a program runs. */
public final class ClassLoaders {
    private static ClassLoader platform;
    private static ClassLoader app;

    private ClassLoaders() {}

    public static ClassLoader platformClassLoader() { return platform; }
    public static ClassLoader appClassLoader() { return app; }

    /** Loads `java.sql`, and the jars in the folders of `java.ext.dirs`. */
    private static final class PlatformClassLoader extends BuiltinClassLoader {}

    /** Loads from the class path. */
    private static final class AppClassLoader extends BuiltinClassLoader {}
}
