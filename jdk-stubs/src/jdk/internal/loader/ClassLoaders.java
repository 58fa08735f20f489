package jdk.internal.loader;

import cortado.internal.Natives;
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The two loaders below the bootstrap loader. */
public final class ClassLoaders {
    public static final ClassLoader PLATFORM = new PlatformClassLoader(Natives.commandLineProperty("java.ext.dirs"));
    public static final ClassLoader APP = new AppClassLoader(PLATFORM);

    private ClassLoaders() {}

    /** Loads `java.sql`, and the jars in the folders of `java.ext.dirs` as Java 8's extension loader did. */
    private static final class PlatformClassLoader extends BuiltinClassLoader {
        PlatformClassLoader(String folders) {
            super("platform", null, folders == null ? new ClassSource[0] : extensions(folders));
        }

        private static ClassSource[] extensions(String folders) {
            List<ClassSource> sources = new ArrayList<>();
            for (String folder : folders.split(":")) {
                String[] names = new File(folder).list();
                if (names == null) continue;
                Arrays.sort(names);
                for (String name : names) sources.addAll(List.of(ClassSource.ofPath(folder + "/" + name)));
            }
            return sources.toArray(new ClassSource[0]);
        }

        protected Class<?> findClass(String name) {
            return isPlatformClass(name) ? defineFrom(new ClassSource.Boot("java.sql"), name) : super.findClass(name);
        }
    }

    /** Loads from the class path. */
    private static final class AppClassLoader extends BuiltinClassLoader {
        AppClassLoader(ClassLoader parent) {
            super("app", parent, ClassSource.ofClassPath(Natives.commandLineProperty("java.class.path")));
        }

        /** A package of the platform has no other classes, so the class path is not searched for them. */
        protected Class<?> findClass(String name) {
            boolean isTaken = name.startsWith("java.") && Natives.hasPackage(name.substring(0, name.lastIndexOf('.')));
            return isTaken ? null : super.findClass(name);
        }
    }
}
