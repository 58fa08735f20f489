package java.lang.reflect;

import cortado.internal.AnnotationParser;
import cortado.internal.Signature;
import java.lang.annotation.Annotation;
import jdk.internal.reflect.DirectMethodHandleAccessor;
import jdk.internal.reflect.Reflection;

/** A method. The VM makes it and sets its fields. */
public final class Method extends Executable {
    private Class<?> clazz;
    private int slot;
    private String name;
    private Class<?> returnType;
    private Class<?>[] parameterTypes;
    private Class<?>[] exceptionTypes;
    private int modifiers;
    private String signature;
    private byte[] annotations;
    private byte[] parameterAnnotations;
    private byte[] annotationDefault;

    private Method() {}

    byte[] annotationBytes() { return annotations; }
    Signature signature() { return Signature.ofMethod(this, signature); }

    public Class<?> getDeclaringClass() { return clazz; }
    public String getName() { return name; }
    public int getModifiers() { return modifiers; }
    public Class<?> getReturnType() { return returnType; }
    public Type getGenericReturnType() { return signature().resultOr(returnType); }
    public Class<?>[] getParameterTypes() { return parameterTypes.clone(); }
    public int getParameterCount() { return parameterTypes.length; }
    public Class<?>[] getExceptionTypes() { return exceptionTypes.clone(); }
    public TypeVariable<Method>[] getTypeParameters() { return signature().typeParameters(); }
    public boolean isBridge() { return (modifiers & Modifier.BRIDGE) != 0; }
    public Object getDefaultValue() { return AnnotationParser.defaultValue(annotationDefault, this); }

    public Annotation[][] getParameterAnnotations() {
        return AnnotationParser.ofParameters(parameterAnnotations, this);
    }

    public boolean equals(Object other) {
        return other instanceof Method that && clazz == that.clazz && slot == that.slot;
    }

    public int hashCode() { return clazz.getName().hashCode() ^ name.hashCode(); }
    public String toString() { return describe(returnType, false); }
    public String toGenericString() { return describe(getGenericReturnType(), true); }

    public boolean isDefault() {
        return clazz.isInterface()
                && (modifiers & (Modifier.ABSTRACT | Modifier.STATIC | Modifier.PUBLIC)) == Modifier.PUBLIC;
    }

    private String describe(Type result, boolean generic) {
        String words = Modifier.prefix(modifiers & Modifier.methodModifiers()) + (isDefault() ? "default " : "");
        return describe(words, result.getTypeName() + " " + clazz.getName() + "." + name, generic);
    }

    public Object invoke(Object receiver, Object... arguments)
            throws IllegalAccessException, InvocationTargetException {
        Class<?> target = Modifier.isStatic(modifiers) ? null : receiver.getClass();
        if (!override) Reflection.checkAccess(Reflection.getCallerClass(), clazz, target, modifiers);
        if (target != null && !clazz.isInstance(receiver)) {
            throw new IllegalArgumentException(
                    "object of type " + target.getName() + " is not an instance of " + clazz.getName());
        }
        return DirectMethodHandleAccessor.NativeAccessor.invoke0(
                this, receiver, counted(arguments, parameterTypes.length));
    }

    static Object[] counted(Object[] arguments, int expected) {
        if (arguments == null) arguments = new Object[0];
        if (arguments.length == expected) return arguments;
        throw new IllegalArgumentException("wrong number of arguments: " + arguments.length + " expected: " + expected);
    }
}
