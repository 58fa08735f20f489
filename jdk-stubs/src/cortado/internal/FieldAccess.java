package cortado.internal;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import jdk.internal.misc.Unsafe;

/** Reads and writes a field as a boxed value, with no check: the caller vouches for the object and the value. */
public final class FieldAccess {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    private final char code;
    private final long offset;
    /** Where a static field is stored; null for an instance field. */
    private final Object staticBase;

    public FieldAccess(Field field) {
        boolean isStatic = Modifier.isStatic(field.getModifiers());
        code = Primitives.code(field.getType());
        offset = isStatic ? UNSAFE.staticFieldOffset(field) : UNSAFE.objectFieldOffset(field);
        staticBase = isStatic ? UNSAFE.staticFieldBase(field) : null;
    }

    public Object get(Object object) {
        Object base = staticBase != null ? staticBase : object;
        return switch (code) {
            case 'Z' -> UNSAFE.getBoolean(base, offset);
            case 'B' -> UNSAFE.getByte(base, offset);
            case 'C' -> UNSAFE.getChar(base, offset);
            case 'S' -> UNSAFE.getShort(base, offset);
            case 'I' -> UNSAFE.getInt(base, offset);
            case 'J' -> UNSAFE.getLong(base, offset);
            case 'F' -> UNSAFE.getFloat(base, offset);
            case 'D' -> UNSAFE.getDouble(base, offset);
            default -> UNSAFE.getReference(base, offset);
        };
    }

    public void set(Object object, Object value) {
        Object base = staticBase != null ? staticBase : object;
        switch (code) {
            case 'Z' -> UNSAFE.putBoolean(base, offset, (Boolean) value);
            case 'B' -> UNSAFE.putByte(base, offset, (Byte) value);
            case 'C' -> UNSAFE.putChar(base, offset, (Character) value);
            case 'S' -> UNSAFE.putShort(base, offset, (Short) value);
            case 'I' -> UNSAFE.putInt(base, offset, (Integer) value);
            case 'J' -> UNSAFE.putLong(base, offset, (Long) value);
            case 'F' -> UNSAFE.putFloat(base, offset, (Float) value);
            case 'D' -> UNSAFE.putDouble(base, offset, (Double) value);
            default -> UNSAFE.putReference(base, offset, value);
        }
    }
}
