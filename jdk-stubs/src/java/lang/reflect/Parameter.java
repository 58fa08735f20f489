package java.lang.reflect;

import java.lang.annotation.Annotation;

/** A parameter of a method or constructor. It has a name of its own only after `javac -parameters`. */
public final class Parameter implements AnnotatedElement {
    private static final int MANDATED = 0x8000;

    private final String name;
    private final int modifiers;
    private final Executable executable;
    private final int index;

    Parameter(String name, int modifiers, Executable executable, int index) {
        this.name = name;
        this.modifiers = modifiers;
        this.executable = executable;
        this.index = index;
    }

    public boolean isNamePresent() { return name != null; }
    public String getName() { return name != null ? name : "arg" + index; }
    public int getModifiers() { return modifiers; }
    public Executable getDeclaringExecutable() { return executable; }
    public Class<?> getType() { return executable.getParameterTypes()[index]; }
    public boolean isImplicit() { return (modifiers & MANDATED) != 0; }
    public boolean isSynthetic() { return (modifiers & Modifier.SYNTHETIC) != 0; }
    public boolean isVarArgs() { return executable.isVarArgs() && index == executable.getParameterCount() - 1; }
    public <T extends Annotation> T getAnnotation(Class<T> type) { return getDeclaredAnnotation(type); }
    public Annotation[] getAnnotations() { return getDeclaredAnnotations(); }
    public Annotation[] getDeclaredAnnotations() { return executable.getParameterAnnotations()[index]; }
    public int hashCode() { return executable.hashCode() ^ index; }

    public Type getParameterizedType() {
        Type[] types = executable.getGenericParameterTypes();
        return types.length == executable.getParameterCount() ? types[index] : getType();
    }

    public boolean equals(Object other) {
        return other instanceof Parameter that && index == that.index && executable.equals(that.executable);
    }

    public String toString() {
        String type = getParameterizedType().getTypeName();
        if (isVarArgs()) type = type.substring(0, type.length() - 2) + "...";
        return Modifier.prefix(modifiers & Modifier.FINAL) + type + " " + getName();
    }
}
