package java.io;

import cortado.internal.FieldAccess;
import java.util.Objects;

/** A field in a class's serialized form. */
public class ObjectStreamField implements Comparable<Object> {
    private final String name;
    private final Class<?> type;
    final String descriptor;
    /** The field of the local class that holds the value, or null. */
    FieldAccess access;

    public ObjectStreamField(String name, Class<?> type) { this(name, type, type.descriptorString().intern()); }

    ObjectStreamField(String name, Class<?> type, String descriptor) {
        this.name = Objects.requireNonNull(name);
        this.type = type;
        this.descriptor = descriptor;
    }

    public String getName() { return name; }
    public Class<?> getType() { return type; }
    public char getTypeCode() { return descriptor.charAt(0); }
    public String getTypeString() { return isPrimitive() ? null : descriptor; }
    public boolean isPrimitive() { return type.isPrimitive(); }
    public String toString() { return descriptor + " " + name; }

    /** Primitive fields come first, and each kind is sorted by name. */
    public int compareTo(Object other) {
        ObjectStreamField that = (ObjectStreamField) other;
        return isPrimitive() == that.isPrimitive() ? name.compareTo(that.name) : isPrimitive() ? -1 : 1;
    }
}
