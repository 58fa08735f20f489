package jdk.internal.reflect;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import jdk.internal.misc.Unsafe;
import jdk.internal.vm.annotation.ForceInline;
import jdk.internal.vm.annotation.Hidden;

/**
 * Reads and writes a field for a JDK's {@code Field}, where the types fit exactly. All else goes to the JDK's own
 * accessor, which is made of method handles, and takes many milliseconds to generate. The VM carries just one
 * class file for this, so it has no nested classes. Stack traces leave it out.
 */
final class DirectFieldAccessor implements FieldAccessor {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    private final Field field;
    private final boolean overrides;
    private final Class<?> type;
    /** The object that holds a static field; else null. */
    private final Object staticBase;
    private final long offset;
    private final boolean isWritable;
    private FieldAccessor general;

    @Hidden
    DirectFieldAccessor(Field field, boolean overrides, boolean isWritable) {
        UNSAFE.ensureClassInitialized(field.getDeclaringClass());
        boolean isStatic = Modifier.isStatic(field.getModifiers());
        this.field = field;
        this.overrides = overrides;
        this.isWritable = isWritable;
        type = field.getType();
        staticBase = isStatic ? UNSAFE.staticFieldBase(field) : null;
        offset = isStatic ? UNSAFE.staticFieldOffset(field) : UNSAFE.objectFieldOffset(field);
    }

    private FieldAccessor general() {
        if (general == null) general = ReflectionFactory.getReflectionFactory().newFieldAccessor(field, overrides);
        return general;
    }

    private boolean canGet(Object object, Class<?> wanted) {
        if (type != wanted || Modifier.isVolatile(field.getModifiers())) return false;
        return staticBase != null || field.getDeclaringClass().isInstance(object);
    }

    private boolean canSet(Object object, Class<?> given) {
        return isWritable && canGet(object, given);
    }

    private Object base(Object object) {
        return staticBase != null ? staticBase : object;
    }

    @Override @Hidden @ForceInline
    public Object get(Object object) {
        if (!canGet(object, type)) return general().get(object);
        if (type == boolean.class) return getBoolean(object);
        if (type == byte.class) return getByte(object);
        if (type == char.class) return getChar(object);
        if (type == short.class) return getShort(object);
        if (type == int.class) return getInt(object);
        if (type == long.class) return getLong(object);
        if (type == float.class) return getFloat(object);
        if (type == double.class) return getDouble(object);
        return UNSAFE.getReference(base(object), offset);
    }

    @Override @Hidden @ForceInline
    public void set(Object object, Object value) throws IllegalAccessException {
        if (!canSet(object, type)) general().set(object, value);
        else if (type == boolean.class && value instanceof Boolean box) setBoolean(object, box);
        else if (type == byte.class && value instanceof Byte box) setByte(object, box);
        else if (type == char.class && value instanceof Character box) setChar(object, box);
        else if (type == short.class && value instanceof Short box) setShort(object, box);
        else if (type == int.class && value instanceof Integer box) setInt(object, box);
        else if (type == long.class && value instanceof Long box) setLong(object, box);
        else if (type == float.class && value instanceof Float box) setFloat(object, box);
        else if (type == double.class && value instanceof Double box) setDouble(object, box);
        else if (type.isPrimitive() || (value != null && !type.isInstance(value))) general().set(object, value);
        else UNSAFE.putReference(base(object), offset, value);
    }

    @Override @Hidden
    public boolean getBoolean(Object object) {
        return canGet(object, boolean.class) ? UNSAFE.getBoolean(base(object), offset) : general().getBoolean(object);
    }

    @Override @Hidden
    public void setBoolean(Object object, boolean value) throws IllegalAccessException {
        if (canSet(object, boolean.class)) UNSAFE.putBoolean(base(object), offset, value);
        else general().setBoolean(object, value);
    }

    @Override @Hidden
    public byte getByte(Object object) {
        return canGet(object, byte.class) ? UNSAFE.getByte(base(object), offset) : general().getByte(object);
    }

    @Override @Hidden
    public void setByte(Object object, byte value) throws IllegalAccessException {
        if (canSet(object, byte.class)) UNSAFE.putByte(base(object), offset, value);
        else general().setByte(object, value);
    }

    @Override @Hidden
    public char getChar(Object object) {
        return canGet(object, char.class) ? UNSAFE.getChar(base(object), offset) : general().getChar(object);
    }

    @Override @Hidden
    public void setChar(Object object, char value) throws IllegalAccessException {
        if (canSet(object, char.class)) UNSAFE.putChar(base(object), offset, value);
        else general().setChar(object, value);
    }

    @Override @Hidden
    public short getShort(Object object) {
        return canGet(object, short.class) ? UNSAFE.getShort(base(object), offset) : general().getShort(object);
    }

    @Override @Hidden
    public void setShort(Object object, short value) throws IllegalAccessException {
        if (canSet(object, short.class)) UNSAFE.putShort(base(object), offset, value);
        else general().setShort(object, value);
    }

    @Override @Hidden
    public int getInt(Object object) {
        return canGet(object, int.class) ? UNSAFE.getInt(base(object), offset) : general().getInt(object);
    }

    @Override @Hidden
    public void setInt(Object object, int value) throws IllegalAccessException {
        if (canSet(object, int.class)) UNSAFE.putInt(base(object), offset, value);
        else general().setInt(object, value);
    }

    @Override @Hidden
    public long getLong(Object object) {
        return canGet(object, long.class) ? UNSAFE.getLong(base(object), offset) : general().getLong(object);
    }

    @Override @Hidden
    public void setLong(Object object, long value) throws IllegalAccessException {
        if (canSet(object, long.class)) UNSAFE.putLong(base(object), offset, value);
        else general().setLong(object, value);
    }

    @Override @Hidden
    public float getFloat(Object object) {
        return canGet(object, float.class) ? UNSAFE.getFloat(base(object), offset) : general().getFloat(object);
    }

    @Override @Hidden
    public void setFloat(Object object, float value) throws IllegalAccessException {
        if (canSet(object, float.class)) UNSAFE.putFloat(base(object), offset, value);
        else general().setFloat(object, value);
    }

    @Override @Hidden
    public double getDouble(Object object) {
        return canGet(object, double.class) ? UNSAFE.getDouble(base(object), offset) : general().getDouble(object);
    }

    @Override @Hidden
    public void setDouble(Object object, double value) throws IllegalAccessException {
        if (canSet(object, double.class)) UNSAFE.putDouble(base(object), offset, value);
        else general().setDouble(object, value);
    }
}
