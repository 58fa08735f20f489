package java.lang.reflect;

import cortado.internal.Signature;
import java.lang.annotation.Annotation;

/** What methods and constructors have in common. */
public abstract class Executable extends AccessibleObject implements Member, GenericDeclaration {
    Executable() {}

    public abstract Class<?> getDeclaringClass();
    public abstract String getName();
    public abstract int getModifiers();
    public abstract Class<?>[] getParameterTypes();
    public abstract int getParameterCount();
    public abstract Class<?>[] getExceptionTypes();
    public abstract Annotation[][] getParameterAnnotations();
    public abstract TypeVariable<?>[] getTypeParameters();
    public abstract String toGenericString();

    abstract Signature signature();

    public boolean isVarArgs() { return (getModifiers() & Modifier.VARARGS) != 0; }
    public boolean isSynthetic() { return (getModifiers() & Modifier.SYNTHETIC) != 0; }
    public Type[] getGenericParameterTypes() { return signature().parametersOr(getParameterTypes()); }
    public Type[] getGenericExceptionTypes() { return signature().exceptionsOr(getExceptionTypes()); }

    public Parameter[] getParameters() {
        Parameter[] parameters = getParameters0();
        if (parameters != null) return parameters;
        parameters = new Parameter[getParameterCount()];
        for (int i = 0; i < parameters.length; i++) parameters[i] = new Parameter(null, 0, this, i);
        return parameters;
    }

    /** The MethodParameters attribute, or null. */
    private native Parameter[] getParameters0();

    final String describe(String modifiers, String head, boolean generic) {
        String parameters = Signature.join(generic ? getGenericParameterTypes() : getParameterTypes(), ",");
        if (generic && isVarArgs()) parameters = parameters.substring(0, parameters.length() - 2) + "...";
        String exceptions = Signature.join(generic ? getGenericExceptionTypes() : getExceptionTypes(), ",");
        String variables = generic ? signature().describeTypeParameters() : "";
        return modifiers + variables + head + "(" + parameters + ")"
                + (exceptions.isEmpty() ? "" : " throws " + exceptions);
    }
}
