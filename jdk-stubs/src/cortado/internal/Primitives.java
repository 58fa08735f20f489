package cortado.internal;

import java.lang.reflect.Array;

/** Facts about the primitive types that reflection, method handles and serialization share. */
public final class Primitives {
    /** The numeric types stand in widening order, apart from char. */
    private static final String CODES = "ZCBSIJFDV";
    private static final Class<?>[] TYPES = {
        boolean.class, char.class, byte.class, short.class, int.class, long.class, float.class, double.class, void.class
    };
    private static final Class<?>[] BOXES = {
        Boolean.class, Character.class, Byte.class, Short.class, Integer.class, Long.class, Float.class, Double.class,
        Void.class
    };

    private Primitives() {}

    private static int indexIn(Class<?>[] table, Class<?> type) {
        int index = table.length - 1;
        while (index >= 0 && table[index] != type) index--;
        return index;
    }

    /** The first character of the type's descriptor, with `L` for arrays too. */
    public static char code(Class<?> type) { return type.isPrimitive() ? CODES.charAt(indexIn(TYPES, type)) : 'L'; }

    /** The type with this one-letter descriptor, or null. */
    public static Class<?> forCode(char code) { return CODES.indexOf(code) < 0 ? null : TYPES[CODES.indexOf(code)]; }

    public static Class<?> forName(String name) {
        for (Class<?> type : TYPES) {
            if (type.getName().equals(name)) return type;
        }
        return null;
    }

    public static Class<?> wrap(Class<?> type) { return type.isPrimitive() ? BOXES[indexIn(TYPES, type)] : type; }

    public static Class<?> unwrap(Class<?> type) {
        return indexIn(BOXES, type) < 0 ? type : TYPES[indexIn(BOXES, type)];
    }

    /** Whether an identity or widening primitive conversion exists (JLS 5.1.2). */
    public static boolean widens(Class<?> from, Class<?> to) {
        if (from == to) return true;
        if (!from.isPrimitive() || from == boolean.class || to == void.class) return false;
        return indexIn(TYPES, to) > indexIn(TYPES, from == char.class ? short.class : from);
    }

    /** The value as the box of the primitive type `to`, or null if it cannot be widened to that. */
    public static Object widen(Object value, Class<?> to) {
        if (value == null) return null;
        Class<?> from = unwrap(value.getClass());
        if (from == to) return value;
        if (!widens(from, to)) return null;
        Number number = value instanceof Character c ? Integer.valueOf(c) : (Number) value;
        if (to == short.class) return number.shortValue();
        if (to == int.class) return number.intValue();
        if (to == long.class) return number.longValue();
        if (to == float.class) return number.floatValue();
        return number.doubleValue();
    }

    /** The value that a field of this type starts with. */
    public static Object zero(Class<?> type) {
        return type.isPrimitive() && type != void.class ? Array.get(Array.newInstance(type, 1), 0) : null;
    }
}
