package jdk.internal.reflect;

import cortado.internal.Natives;
import java.lang.reflect.Modifier;

/** Access control (JVMS 5.4.4) for reflection and method handles. */
public final class Reflection {
    private Reflection() {}

    /** The class whose code called the method that calls this one. */
    public static native Class<?> getCallerClass();

    public static native boolean areNestMates(Class<?> a, Class<?> b);

    /** The module that a JDK keeps the class in, or null for a class of the program. */
    public static String moduleName(Class<?> type) {
        String name = type.getName();
        if (name.startsWith("java.sql.")) return "java.sql";
        if (type.getClassLoader() != null) return null;
        return name.startsWith("java.") || isInternal(type) ? "java.base" : null;
    }

    private static boolean isInternal(Class<?> type) {
        String name = type.getName();
        return type.getClassLoader() == null
                && (name.startsWith("jdk.internal.") || name.startsWith("sun.")
                || name.startsWith("cortado.internal."));
    }

    /** Whether the class is one that programs may name. */
    public static boolean isExported(Class<?> type) {
        return Modifier.isPublic(type.getModifiers()) && !isInternal(type);
    }

    public static boolean samePackage(Class<?> a, Class<?> b) {
        return a.getClassLoader() == b.getClassLoader() && a.getPackageName().equals(b.getPackageName());
    }

    /** A nested class that is protected in the source is public in its class file. */
    public static boolean canSee(Class<?> caller, Class<?> type) {
        if (isInternal(type)) return moduleName(caller) != null;
        return (type.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0 || samePackage(caller, type);
    }

    /** Whether `caller` may use a member of `owner`, on an instance of `target` unless that is null. */
    public static boolean canAccess(Class<?> caller, Class<?> owner, Class<?> target, int modifiers) {
        if (caller == owner) return true;
        if (!canSee(caller, owner)) return false;
        if (Modifier.isPublic(modifiers)) return true;
        if (Modifier.isPrivate(modifiers)) return areNestMates(caller, owner);
        if (samePackage(caller, owner)) return true;
        return Modifier.isProtected(modifiers) && owner.isAssignableFrom(caller)
                && (target == null || caller.isAssignableFrom(target));
    }

    public static void checkAccess(Class<?> caller, Class<?> owner, Class<?> target, int modifiers)
            throws IllegalAccessException {
        if (canAccess(caller, owner, target, modifiers)) return;
        int access = modifiers & (Modifier.PUBLIC | Modifier.PROTECTED | Modifier.PRIVATE);
        String rest = access == 0 ? " with package access" : " with modifiers \"" + Modifier.toString(modifiers) + "\"";
        throw new IllegalAccessException(describe(caller) + " cannot access a member of " + describe(owner) + rest);
    }

    private static String describe(Class<?> type) {
        return moduleName(type) == null ? type.toString() : type + " (in module " + moduleName(type) + ")";
    }

    /** Whether `caller` may reach the private parts of `owner`. The library is closed, short of `--add-opens`. */
    public static boolean isOpen(Class<?> caller, Class<?> owner) {
        if (moduleName(owner) == null || moduleName(caller) != null) return true;
        String opened = moduleName(owner) + "/" + owner.getPackageName() + "=";
        for (int i = 0; Natives.commandLineProperty("jdk.module.addopens." + i) != null; i++) {
            if (Natives.commandLineProperty("jdk.module.addopens." + i).startsWith(opened)) return true;
        }
        return false;
    }
}
