package java.lang.invoke;

import cortado.internal.Primitives;

/** Bootstrap methods for dynamic constants. */
public final class ConstantBootstraps {
    private ConstantBootstraps() {}

    public static Object nullConstant(MethodHandles.Lookup lookup, String name, Class<?> type) {
        if (type.isPrimitive()) throw new IllegalArgumentException("not reference: " + type);
        return null;
    }

    public static Class<?> primitiveClass(MethodHandles.Lookup lookup, String name, Class<?> type) {
        Class<?> primitive = name.length() == 1 && type == Class.class ? Primitives.forCode(name.charAt(0)) : null;
        if (primitive == null) throw new IllegalArgumentException("not primitive: " + name);
        return primitive;
    }

    public static <E extends Enum<E>> E enumConstant(MethodHandles.Lookup lookup, String name, Class<E> type) {
        return Enum.valueOf(type, name);
    }

    public static Object getStaticFinal(MethodHandles.Lookup lookup, String name, Class<?> type) throws Throwable {
        return getStaticFinal(lookup, name, type, Primitives.wrap(type));
    }

    public static Object getStaticFinal(MethodHandles.Lookup lookup, String name, Class<?> type, Class<?> owner)
            throws Throwable {
        int kind = MethodHandleInfo.REF_getStatic;
        return MethodHandleNatives.linkMethodHandleConstant(lookup.lookupClass(), kind, owner, name, type).call(
                new Object[0]);
    }

    public static Object invoke(
            MethodHandles.Lookup lookup, String name, Class<?> type, MethodHandle handle, Object... arguments)
            throws Throwable {
        return Conversions.apply(handle.invokeWithArguments(arguments), type);
    }
}
