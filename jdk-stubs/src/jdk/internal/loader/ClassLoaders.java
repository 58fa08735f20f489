package jdk.internal.loader;

import cortado.internal.Natives;
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The two loaders below the bootstrap loader. */
public final class ClassLoaders {
    public static final ClassLoader PLATFORM = new PlatformClassLoader();
    public static final ClassLoader APP = new AppClassLoader(PLATFORM);

    private ClassLoaders() {}

    private static String[] splitPath(String path) {
        int count = 1;
        for (int i = path.indexOf(':'); i >= 0; i = path.indexOf(':', i + 1)) count++;
        String[] entries = new String[count];
        for (int i = 0, start = 0; i < count; i++) {
            int end = i + 1 < count ? path.indexOf(':', start) : path.length();
            entries[i] = path.substring(start, end);
            start = end + 1;
        }
        return entries;
    }

    /** Loads `java.sql`, and the jars in the folders of `java.ext.dirs` as Java 8's extension loader did. */
    private static final class PlatformClassLoader extends BuiltinClassLoader {
        PlatformClassLoader() { super("platform", null, extensions(System.getProperty("java.ext.dirs"))); }

        private static ClassSource[] extensions(String folders) {
            if (folders == null) return new ClassSource[0];
            List<String> entries = new ArrayList<>();
            for (String folder : splitPath(folders)) {
                String[] names = new File(folder).list();
                if (names == null) continue;
                Arrays.sort(names);
                for (String name : names) entries.add(folder + "/" + name);
            }
            return ClassSource.ofPaths(entries.toArray(new String[0]));
        }

        protected Class<?> findClass(String name) {
            return isPlatformClass(name) ? defineFrom(new ClassSource.Boot("java.sql"), name) : super.findClass(name);
        }
    }

    /** Loads from the class path. */
    private static final class AppClassLoader extends BuiltinClassLoader {
        AppClassLoader(ClassLoader parent) {
            super("app", parent, ClassSource.ofPaths(splitPath(System.getProperty("java.class.path", ""))));
        }

        /** A package of the platform has no other classes, so the class path is not searched for them. */
        protected Class<?> findClass(String name) {
            boolean isTaken = name.startsWith("java.") && Natives.hasPackage(name.substring(0, name.lastIndexOf('.')));
            return isTaken ? null : super.findClass(name);
        }
    }
}
