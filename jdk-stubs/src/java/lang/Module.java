package java.lang;

import cortado.internal.Natives;

/** The module that a class belongs to: `java.base`, `java.sql`, or its loader's unnamed one. */
public final class Module {
    private static final Module BASE = new Module("java.base", null);
    private static final Module SQL = new Module("java.sql", ClassLoader.getPlatformClassLoader());
    private static final Module BOOT_CLASS_PATH = new Module(null, null);

    private final String name;
    private final ClassLoader loader;

    Module(String name, ClassLoader loader) {
        this.name = name;
        this.loader = loader;
    }

    static Module of(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        if (loader == null) return Natives.hasPackage(type.getPackageName()) ? BASE : BOOT_CLASS_PATH;
        return type.getPackageName().equals("java.sql") ? SQL : loader.getUnnamedModule();
    }

    public boolean isNamed() { return name != null; }
    public String getName() { return name; }
    public ClassLoader getClassLoader() { return loader; }

    public String toString() {
        return name != null ? "module " + name : "unnamed module @" + Integer.toHexString(hashCode());
    }
}
