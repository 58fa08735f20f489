package java.lang.reflect;

import java.util.StringJoiner;

/** The access and property flags of classes and members. */
public class Modifier {
    public static final int PUBLIC = 0x1;
    public static final int PRIVATE = 0x2;
    public static final int PROTECTED = 0x4;
    public static final int STATIC = 0x8;
    public static final int FINAL = 0x10;
    public static final int SYNCHRONIZED = 0x20;
    public static final int VOLATILE = 0x40;
    public static final int TRANSIENT = 0x80;
    public static final int NATIVE = 0x100;
    public static final int INTERFACE = 0x200;
    public static final int ABSTRACT = 0x400;
    public static final int STRICT = 0x800;

    static final int BRIDGE = 0x40;
    static final int VARARGS = 0x80;
    static final int SYNTHETIC = 0x1000;
    static final int ENUM = 0x4000;
    static final int ACCESS = PUBLIC | PROTECTED | PRIVATE;

    private Modifier() {}

    public static boolean isPublic(int modifiers) { return (modifiers & PUBLIC) != 0; }
    public static boolean isPrivate(int modifiers) { return (modifiers & PRIVATE) != 0; }
    public static boolean isProtected(int modifiers) { return (modifiers & PROTECTED) != 0; }
    public static boolean isStatic(int modifiers) { return (modifiers & STATIC) != 0; }
    public static boolean isFinal(int modifiers) { return (modifiers & FINAL) != 0; }
    public static boolean isSynchronized(int modifiers) { return (modifiers & SYNCHRONIZED) != 0; }
    public static boolean isVolatile(int modifiers) { return (modifiers & VOLATILE) != 0; }
    public static boolean isTransient(int modifiers) { return (modifiers & TRANSIENT) != 0; }
    public static boolean isNative(int modifiers) { return (modifiers & NATIVE) != 0; }
    public static boolean isInterface(int modifiers) { return (modifiers & INTERFACE) != 0; }
    public static boolean isAbstract(int modifiers) { return (modifiers & ABSTRACT) != 0; }
    public static boolean isStrict(int modifiers) { return (modifiers & STRICT) != 0; }

    public static int classModifiers() { return interfaceModifiers() | FINAL; }
    public static int interfaceModifiers() { return ACCESS | ABSTRACT | STATIC | STRICT; }
    public static int constructorModifiers() { return ACCESS; }
    public static int methodModifiers() { return classModifiers() | SYNCHRONIZED | NATIVE; }
    public static int fieldModifiers() { return ACCESS | STATIC | FINAL | TRANSIENT | VOLATILE; }

    public static String toString(int modifiers) {
        StringJoiner words = new StringJoiner(" ");
        if (isPublic(modifiers)) words.add("public");
        if (isProtected(modifiers)) words.add("protected");
        if (isPrivate(modifiers)) words.add("private");
        if (isAbstract(modifiers)) words.add("abstract");
        if (isStatic(modifiers)) words.add("static");
        if (isFinal(modifiers)) words.add("final");
        if (isTransient(modifiers)) words.add("transient");
        if (isVolatile(modifiers)) words.add("volatile");
        if (isSynchronized(modifiers)) words.add("synchronized");
        if (isNative(modifiers)) words.add("native");
        if (isStrict(modifiers)) words.add("strictfp");
        if (isInterface(modifiers)) words.add("interface");
        return words.toString();
    }

    /** The words with a space after each. */
    static String prefix(int modifiers) { return modifiers == 0 ? "" : toString(modifiers) + " "; }
}
