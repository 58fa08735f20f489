package java.lang.reflect;

import cortado.internal.AnnotationParser;
import cortado.internal.Signature;
import java.lang.annotation.Annotation;
import jdk.internal.reflect.DirectConstructorHandleAccessor;
import jdk.internal.reflect.Reflection;

/** A constructor. The VM makes it and sets its fields. */
public final class Constructor<T> extends Executable {
    private Class<T> clazz;
    private int slot;
    private Class<?>[] parameterTypes;
    private Class<?>[] exceptionTypes;
    private int modifiers;
    private String signature;
    private byte[] annotations;
    private byte[] parameterAnnotations;

    private Constructor() {}

    byte[] annotationBytes() { return annotations; }
    Signature signature() { return Signature.ofMethod(this, signature); }

    public Class<T> getDeclaringClass() { return clazz; }
    public String getName() { return clazz.getName(); }
    public int getModifiers() { return modifiers; }
    public Class<?>[] getParameterTypes() { return parameterTypes.clone(); }
    public int getParameterCount() { return parameterTypes.length; }
    public Class<?>[] getExceptionTypes() { return exceptionTypes.clone(); }
    public TypeVariable<Constructor<T>>[] getTypeParameters() { return signature().typeParameters(); }

    public Annotation[][] getParameterAnnotations() {
        return AnnotationParser.ofParameters(parameterAnnotations, this);
    }

    public boolean equals(Object other) {
        return other instanceof Constructor<?> that && clazz == that.clazz && slot == that.slot;
    }

    public int hashCode() { return clazz.getName().hashCode(); }
    public String toString() { return describe(Modifier.prefix(modifiers & Modifier.ACCESS), getName(), false); }
    public String toGenericString() { return describe(Modifier.prefix(modifiers & Modifier.ACCESS), getName(), true); }

    @SuppressWarnings("unchecked")
    public T newInstance(Object... arguments)
            throws InstantiationException, IllegalAccessException, InvocationTargetException {
        if (!override) Reflection.checkAccess(Reflection.getCallerClass(), clazz, clazz, modifiers);
        if ((clazz.getModifiers() & Modifier.ENUM) != 0) {
            throw new IllegalArgumentException("Cannot reflectively create enum objects");
        }
        if (Modifier.isAbstract(clazz.getModifiers())) throw new InstantiationException();
        arguments = Method.counted(arguments, parameterTypes.length);
        return (T) DirectConstructorHandleAccessor.NativeAccessor.newInstance0(this, arguments);
    }
}
