package java.util;

import java.io.Serializable;

/** A set of the constants of one enum, in their order. */
@SuppressWarnings("unchecked")
public abstract class EnumSet<E extends Enum<E>> extends AbstractSet<E> implements Cloneable, Serializable {
    private static final long serialVersionUID = 1009687484059888093L;

    private final transient Class<E> type;
    final transient EnumMap<E, E> members;

    EnumSet(Class<E> type) {
        if (!type.isEnum()) throw new ClassCastException(type + " not an enum");
        this.type = type;
        members = new EnumMap<>(type);
    }

    public static <E extends Enum<E>> EnumSet<E> noneOf(Class<E> type) { return new RegularEnumSet<>(type); }

    public static <E extends Enum<E>> EnumSet<E> allOf(Class<E> type) {
        return noneOf(type).with(Arrays.asList(type.getEnumConstants()));
    }

    public static <E extends Enum<E>> EnumSet<E> copyOf(EnumSet<E> source) { return noneOf(source.type).with(source); }
    public static <E extends Enum<E>> EnumSet<E> of(E a) { return copyOf(List.of(a)); }
    public static <E extends Enum<E>> EnumSet<E> of(E a, E b) { return copyOf(List.of(a, b)); }
    public static <E extends Enum<E>> EnumSet<E> of(E a, E b, E c) { return copyOf(List.of(a, b, c)); }
    public static <E extends Enum<E>> EnumSet<E> of(E a, E b, E c, E d) { return copyOf(List.of(a, b, c, d)); }
    public static <E extends Enum<E>> EnumSet<E> of(E a, E b, E c, E d, E e) { return copyOf(List.of(a, b, c, d, e)); }

    @SafeVarargs
    @SuppressWarnings("varargs")
    public static <E extends Enum<E>> EnumSet<E> of(E first, E... rest) { return of(first).with(Arrays.asList(rest)); }

    public static <E extends Enum<E>> EnumSet<E> copyOf(Collection<E> source) {
        if (source instanceof EnumSet<E> set) return copyOf(set);
        if (source.isEmpty()) throw new IllegalArgumentException("Collection is empty");
        return noneOf(source.iterator().next().getDeclaringClass()).with(source);
    }

    public static <E extends Enum<E>> EnumSet<E> complementOf(EnumSet<E> source) {
        EnumSet<E> rest = allOf(source.type);
        rest.removeAll(source);
        return rest;
    }

    public static <E extends Enum<E>> EnumSet<E> range(E from, E to) {
        if (from.compareTo(to) > 0) throw new IllegalArgumentException(from + " > " + to);
        return copyOf(Arrays.asList(from.getDeclaringClass().getEnumConstants()).subList(
                from.ordinal(), to.ordinal() + 1));
    }

    private EnumSet<E> with(Collection<E> elements) {
        addAll(elements);
        return this;
    }

    public int size() { return members.size(); }
    public boolean contains(Object element) { return members.containsKey(element); }
    public boolean remove(Object element) { return members.remove(element) != null; }
    public Iterator<E> iterator() { return members.keySet().iterator(); }
    public EnumSet<E> clone() { return copyOf(this); }

    Object writeReplace() { return new SerializationProxy<>(this); }

    @SuppressWarnings("serial")
    private static final class RegularEnumSet<E extends Enum<E>> extends EnumSet<E> {
        RegularEnumSet(Class<E> type) { super(type); }

        public boolean add(E element) { return members.put(element, element) == null; }
    }

    private static class SerializationProxy<E extends Enum<E>> implements Serializable {
        private static final long serialVersionUID = 362491234563181265L;

        private final Class<E> elementType;
        private final Enum<?>[] elements;

        SerializationProxy(EnumSet<E> set) {
            elementType = set.type;
            elements = set.toArray(new Enum<?>[0]);
        }

        private Object readResolve() { return noneOf(elementType).with(Arrays.asList((E[]) elements)); }
    }
}
