package java.lang.invoke;

import cortado.internal.Primitives;
import java.util.Objects;

/** The conversions that MethodHandle.asType applies to arguments and results. */
final class Conversions {
    private Conversions() {}

    static boolean exist(MethodType handle, MethodType call) {
        if (handle.parameterCount() != call.parameterCount()) return false;
        for (int i = 0; i < handle.parameterCount(); i++) {
            if (!exists(call.parameterType(i), handle.parameterType(i))) return false;
        }
        return exists(handle.returnType(), call.returnType());
    }

    private static boolean exists(Class<?> from, Class<?> to) {
        if (from == void.class || to == void.class) return true;
        if (!to.isPrimitive()) return !from.isPrimitive() || to.isAssignableFrom(Primitives.wrap(from));
        return Primitives.widens(Primitives.unwrap(from), to) || from.isAssignableFrom(Primitives.wrap(to));
    }

    static Object apply(Object value, Class<?> to) {
        if (to == void.class) return null;
        if (!to.isPrimitive()) return to.cast(value);
        Object widened = Primitives.widen(Objects.requireNonNull(value), to);
        return widened != null ? widened : Primitives.wrap(to).cast(value);
    }
}
