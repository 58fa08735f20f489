package java.lang.reflect;

import cortado.internal.FieldAccess;
import cortado.internal.Primitives;
import cortado.internal.Signature;
import jdk.internal.misc.Unsafe;
import jdk.internal.reflect.Reflection;

/** A field. The VM makes it and sets the first group of fields. */
public final class Field extends AccessibleObject implements Member {
    private Class<?> clazz;
    private int slot;
    private String name;
    private Class<?> type;
    private int modifiers;
    private boolean trustedFinal;
    private String signature;
    private byte[] annotations;

    private FieldAccess access;

    private Field() {}

    byte[] annotationBytes() { return annotations; }

    public Class<?> getDeclaringClass() { return clazz; }
    public String getName() { return name; }
    public int getModifiers() { return modifiers; }
    public Class<?> getType() { return type; }
    public Type getGenericType() { return signature == null ? type : Signature.ofField(clazz, signature); }
    public boolean isSynthetic() { return (modifiers & Modifier.SYNTHETIC) != 0; }
    public boolean isEnumConstant() { return (modifiers & Modifier.ENUM) != 0; }

    public boolean equals(Object other) {
        return other instanceof Field that && clazz == that.clazz && slot == that.slot;
    }

    public int hashCode() { return clazz.getName().hashCode() ^ name.hashCode(); }
    public String toString() { return describe(type); }
    public String toGenericString() { return describe(getGenericType()); }

    private String describe(Type shown) {
        return Modifier.prefix(modifiers & Modifier.fieldModifiers()) + shown.getTypeName() + " " + fullName();
    }

    private String fullName() { return clazz.getName() + "." + name; }

    public Object get(Object object) throws IllegalAccessException {
        return open(Reflection.getCallerClass(), object).get(object);
    }

    public void set(Object object, Object value) throws IllegalAccessException {
        write(Reflection.getCallerClass(), object, value, false);
    }

    public boolean getBoolean(Object object) throws IllegalAccessException {
        return (Boolean) read(Reflection.getCallerClass(), object, boolean.class);
    }

    public void setBoolean(Object object, boolean value) throws IllegalAccessException {
        write(Reflection.getCallerClass(), object, value, true);
    }

    public byte getByte(Object object) throws IllegalAccessException {
        return (Byte) read(Reflection.getCallerClass(), object, byte.class);
    }

    public void setByte(Object object, byte value) throws IllegalAccessException {
        write(Reflection.getCallerClass(), object, value, true);
    }

    public char getChar(Object object) throws IllegalAccessException {
        return (Character) read(Reflection.getCallerClass(), object, char.class);
    }

    public void setChar(Object object, char value) throws IllegalAccessException {
        write(Reflection.getCallerClass(), object, value, true);
    }

    public short getShort(Object object) throws IllegalAccessException {
        return (Short) read(Reflection.getCallerClass(), object, short.class);
    }

    public void setShort(Object object, short value) throws IllegalAccessException {
        write(Reflection.getCallerClass(), object, value, true);
    }

    public int getInt(Object object) throws IllegalAccessException {
        return (Integer) read(Reflection.getCallerClass(), object, int.class);
    }

    public void setInt(Object object, int value) throws IllegalAccessException {
        write(Reflection.getCallerClass(), object, value, true);
    }

    public long getLong(Object object) throws IllegalAccessException {
        return (Long) read(Reflection.getCallerClass(), object, long.class);
    }

    public void setLong(Object object, long value) throws IllegalAccessException {
        write(Reflection.getCallerClass(), object, value, true);
    }

    public float getFloat(Object object) throws IllegalAccessException {
        return (Float) read(Reflection.getCallerClass(), object, float.class);
    }

    public void setFloat(Object object, float value) throws IllegalAccessException {
        write(Reflection.getCallerClass(), object, value, true);
    }

    public double getDouble(Object object) throws IllegalAccessException {
        return (Double) read(Reflection.getCallerClass(), object, double.class);
    }

    public void setDouble(Object object, double value) throws IllegalAccessException {
        write(Reflection.getCallerClass(), object, value, true);
    }

    /** Checks the caller and the object. Using a field initializes its class (JVMS 5.5). */
    private FieldAccess open(Class<?> caller, Object object) throws IllegalAccessException {
        boolean isStatic = Modifier.isStatic(modifiers);
        Class<?> target = isStatic ? null : object.getClass();
        if (!override) Reflection.checkAccess(caller, clazz, target, modifiers);
        if (!isStatic && !clazz.isInstance(object)) throw new IllegalArgumentException(cannotSet(target.getName()));
        if (isStatic) Unsafe.getUnsafe().ensureClassInitialized(clazz);
        if (access == null) access = new FieldAccess(this);
        return access;
    }

    private Object read(Class<?> caller, Object object, Class<?> wanted) throws IllegalAccessException {
        Object value = open(caller, object).get(object);
        if (Primitives.widens(type, wanted)) return Primitives.widen(value, wanted);
        throw new IllegalArgumentException("Attempt to get " + type.getName() + " field \"" + fullName()
                + "\" with illegal data type conversion to " + wanted);
    }

    private void write(Class<?> caller, Object object, Object value, boolean primitive) throws IllegalAccessException {
        FieldAccess field = open(caller, object);
        boolean readOnly = Modifier.isFinal(modifiers) && (!override || trustedFinal || Modifier.isStatic(modifiers));
        Object stored = type.isPrimitive() ? Primitives.widen(value, type) : value;
        boolean fits = type.isPrimitive() ? stored != null : !primitive && (value == null || type.isInstance(value));
        if (fits && !readOnly) {
            field.set(object, stored);
            return;
        }
        String shown = value == null ? "null value" : value.getClass().getName();
        if (primitive) shown = "(" + Primitives.unwrap(value.getClass()) + ")" + value;
        if (readOnly) throw new IllegalAccessException(cannotSet(shown));
        throw new IllegalArgumentException(cannotSet(shown));
    }

    private String cannotSet(String value) {
        String kind = Modifier.prefix(modifiers & (Modifier.STATIC | Modifier.FINAL)) + type.getName();
        return "Can not set " + kind + " field " + fullName() + " to " + value;
    }
}
