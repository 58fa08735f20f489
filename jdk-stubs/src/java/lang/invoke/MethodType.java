package java.lang.invoke;

import cortado.internal.Primitives;
import cortado.internal.SerializableOnJdk;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;

/** The parameter types and the return type of a method handle. */
@SuppressWarnings({"serial", "exports"})
public final class MethodType implements SerializableOnJdk {
    private final Class<?> result;
    final Class<?>[] parameters;

    private MethodType(Class<?> result, Class<?>[] parameters) {
        this.result = Objects.requireNonNull(result);
        this.parameters = parameters;
        for (Class<?> parameter : parameters) {
            if (Objects.requireNonNull(parameter) == void.class) {
                throw new IllegalArgumentException("parameter type cannot be void");
            }
        }
    }

    public static MethodType methodType(Class<?> result) { return new MethodType(result, new Class<?>[0]); }

    public static MethodType methodType(Class<?> result, Class<?> only) {
        return new MethodType(result, new Class<?>[] {only});
    }

    public static MethodType methodType(Class<?> result, Class<?>[] parameters) {
        return new MethodType(result, parameters.clone());
    }

    public static MethodType methodType(Class<?> result, MethodType like) {
        return new MethodType(result, like.parameters);
    }

    public static MethodType methodType(Class<?> result, List<Class<?>> parameters) {
        return new MethodType(result, parameters.toArray(new Class<?>[0]));
    }

    public static MethodType methodType(Class<?> result, Class<?> first, Class<?>... rest) {
        return methodType(result, first).appendParameterTypes(rest);
    }

    public static MethodType genericMethodType(int count) {
        Class<?>[] parameters = new Class<?>[count];
        for (int i = 0; i < count; i++) parameters[i] = Object.class;
        return new MethodType(Object.class, parameters);
    }

    public static MethodType fromMethodDescriptorString(String descriptor, ClassLoader loader) {
        int close = descriptor.indexOf(')');
        if (!descriptor.startsWith("(") || close < 0) {
            throw new IllegalArgumentException("not a method descriptor: " + descriptor);
        }
        if (loader == null) loader = ClassLoader.getSystemClassLoader();
        List<Class<?>> parameters = new ArrayList<>();
        for (int i = 1; i < close; i += parameters.getLast().descriptorString().length()) {
            parameters.add(typeAt(descriptor, i, loader));
        }
        return methodType(typeAt(descriptor, close + 1, loader), parameters);
    }

    private static Class<?> typeAt(String descriptor, int start, ClassLoader loader) {
        if (descriptor.startsWith("[", start)) return typeAt(descriptor, start + 1, loader).arrayType();
        int end = descriptor.indexOf(';', start);
        if (descriptor.startsWith("L", start) && end > 0) {
            String name = descriptor.substring(start + 1, end).replace('/', '.');
            try {
                return Class.forName(name, false, loader);
            } catch (ClassNotFoundException e) {
                throw new TypeNotPresentException(name, e);
            }
        }
        Class<?> primitive = start < descriptor.length() ? Primitives.forCode(descriptor.charAt(start)) : null;
        if (primitive == null) throw new IllegalArgumentException("not a method descriptor: " + descriptor);
        return primitive;
    }

    public Class<?> returnType() { return result; }
    public Class<?> parameterType(int index) { return parameters[index]; }
    public int parameterCount() { return parameters.length; }
    public Class<?>[] parameterArray() { return parameters.clone(); }
    public List<Class<?>> parameterList() { return List.of(parameters); }
    public MethodType generic() { return genericMethodType(parameters.length); }
    public MethodType changeReturnType(Class<?> type) { return new MethodType(type, parameters); }
    public MethodType changeParameterType(int index, Class<?> type) { return splice(index, index + 1, type); }
    public MethodType insertParameterTypes(int index, Class<?>... types) { return splice(index, index, types); }
    public MethodType appendParameterTypes(Class<?>... types) { return insertParameterTypes(parameters.length, types); }
    public MethodType dropParameterTypes(int start, int end) { return splice(start, end); }

    private MethodType splice(int start, int end, Class<?>... types) {
        Objects.checkFromToIndex(start, end, parameters.length);
        return new MethodType(result, splice(parameters, start, end, types));
    }

    /** A copy of `array` with `middle` in the place of the elements from `start` to `end`. */
    static <T> T[] splice(T[] array, int start, int end, T[] middle) {
        T[] spliced = Arrays.copyOf(array, array.length - (end - start) + middle.length);
        System.arraycopy(middle, 0, spliced, start, middle.length);
        System.arraycopy(array, end, spliced, start + middle.length, array.length - end);
        return spliced;
    }

    public boolean equals(Object other) {
        return other instanceof MethodType that && result == that.result && Arrays.equals(parameters, that.parameters);
    }

    public int hashCode() { return 31 * Arrays.hashCode(parameters) + result.hashCode(); }
    public String descriptorString() { return toMethodDescriptorString(); }

    public String toMethodDescriptorString() {
        StringBuilder text = new StringBuilder("(");
        for (Class<?> parameter : parameters) text.append(parameter.descriptorString());
        return text.append(')').append(result.descriptorString()).toString();
    }

    public String toString() {
        StringJoiner text = new StringJoiner(",", "(", ")" + result.getSimpleName());
        for (Class<?> parameter : parameters) text.add(parameter.getSimpleName());
        return text.toString();
    }
}
