package java.lang;

import java.io.Serializable;
import java.lang.constant.ClassDesc;
import java.util.Objects;

/** The superclass of all enums. */
@SuppressWarnings("serial")
public abstract class Enum<E extends Enum<E>> implements Comparable<E>, Serializable {
    private final String name;
    private final int ordinal;

    protected Enum(String name, int ordinal) {
        this.name = name;
        this.ordinal = ordinal;
    }

    public final String name() { return name; }
    public final int ordinal() { return ordinal; }
    public String toString() { return name; }
    public final boolean equals(Object other) { return this == other; }
    public final int hashCode() { return super.hashCode(); }
    protected final Object clone() throws CloneNotSupportedException { throw new CloneNotSupportedException(); }

    public final int compareTo(E other) {
        Enum<?> that = other;
        if (getClass() != that.getClass() && getDeclaringClass() != that.getDeclaringClass()) {
            throw new ClassCastException();
        }
        return ordinal - that.ordinal;
    }

    @SuppressWarnings("unchecked")
    public final Class<E> getDeclaringClass() {
        Class<?> parent = getClass().getSuperclass();
        return (Class<E>) (parent == Enum.class ? getClass() : parent);
    }

    public static <T extends Enum<T>> T valueOf(Class<T> type, String name) {
        T[] constants = type.sharedEnumConstants();
        if (constants == null) throw new IllegalArgumentException(type.getName() + " is not an enum class");
        if (name == null) throw new NullPointerException("Name is null");
        for (T constant : constants) {
            if (constant.name().equals(name)) return constant;
        }
        throw new IllegalArgumentException("No enum constant " + type.getCanonicalName() + "." + name);
    }

    /** Names a constant without loading its class; javac uses it for the labels of a pattern switch. */
    public static final class EnumDesc<E extends Enum<E>> {
        private final ClassDesc type;
        private final String name;

        private EnumDesc(ClassDesc type, String name) {
            this.type = Objects.requireNonNull(type);
            this.name = Objects.requireNonNull(name);
        }

        public static <E extends Enum<E>> EnumDesc<E> of(ClassDesc type, String name) {
            return new EnumDesc<>(type, name);
        }

        public ClassDesc constantType() { return type; }
        public String constantName() { return name; }
        public String toString() { return "EnumDesc[" + type.displayName() + "." + name + "]"; }
    }
}
