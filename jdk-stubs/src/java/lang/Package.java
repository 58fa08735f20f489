package java.lang;

import java.util.HashMap;

/** A run-time package: a name within one loader (JVMS 5.3). */
public class Package {
    private final String name;

    private Package(String name) { this.name = name; }

    static synchronized Package of(ClassLoader loader, String name) {
        // The platform loader may not define the bootstrap loader's packages, so it can keep them for it.
        ClassLoader keeper = loader != null ? loader : ClassLoader.getPlatformClassLoader();
        if (keeper.packages == null) keeper.packages = new HashMap<>();
        keeper.packages.putIfAbsent(name, new Package(name));
        return keeper.packages.get(name);
    }

    public String getName() { return name; }
    public String toString() { return "package " + name; }
}
