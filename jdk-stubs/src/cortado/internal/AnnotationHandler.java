package cortado.internal;

import java.lang.annotation.Annotation;
import java.lang.annotation.IncompleteAnnotationException;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import jdk.internal.reflect.DirectMethodHandleAccessor;

/** The behaviour of an annotation, which is a proxy for its interface. */
final class AnnotationHandler implements InvocationHandler {
    private final Class<? extends Annotation> type;
    private final Map<String, Object> values;

    AnnotationHandler(Class<? extends Annotation> type, Map<String, Object> values) {
        this.type = type;
        this.values = values;
    }

    public Object invoke(Object proxy, Method method, Object[] arguments) {
        if (arguments != null) return matches(arguments[0]);
        return switch (method.getName()) {
            case "annotationType" -> type;
            case "hashCode" -> hash();
            case "toString" -> describe();
            default -> element(method.getName());
        };
    }

    Object element(String name) {
        Object value = values.get(name);
        if (value == null) throw new IncompleteAnnotationException(type, name);
        if (value instanceof RuntimeException failure) throw failure;
        if (!value.getClass().isArray()) return value;
        Object copy = Array.newInstance(value.getClass().getComponentType(), Array.getLength(value));
        System.arraycopy(value, 0, copy, 0, Array.getLength(value));
        return copy;
    }

    /** Calls a method without arguments, whatever its access. */
    static Object call(Method method, Object receiver) {
        try {
            return DirectMethodHandleAccessor.NativeAccessor.invoke0(method, receiver, new Object[0]);
        } catch (InvocationTargetException e) {
            throw new UndeclaredThrowableException(e.getCause());
        }
    }

    private boolean matches(Object other) {
        if (!type.isInstance(other)) return false;
        for (Method element : type.getDeclaredMethods()) {
            if (!Modifier.isAbstract(element.getModifiers())) continue;
            if (!Objects.deepEquals(values.get(element.getName()), call(element, other))) return false;
        }
        return true;
    }

    private int hash() {
        int sum = 0;
        for (Map.Entry<String, Object> entry : values.entrySet()) {
            // An array around the value adds 31 to its hash, whatever kind of array the value may be.
            int valueHash = Arrays.deepHashCode(new Object[] {entry.getValue()}) - 31;
            sum += 127 * entry.getKey().hashCode() ^ valueHash;
        }
        return sum;
    }

    private String describe() {
        StringJoiner text = new StringJoiner(", ", "@" + sourceName(type) + "(", ")");
        for (Map.Entry<String, Object> entry : values.entrySet()) {
            boolean alone = values.size() == 1 && entry.getKey().equals("value");
            text.add((alone ? "" : entry.getKey() + "=") + literal(entry.getValue()));
        }
        return text.toString();
    }

    private static String sourceName(Class<?> type) {
        return Objects.toString(type.getCanonicalName(), type.getName());
    }

    private static String literal(Object value) {
        if (value instanceof String text) return quote(text, '"');
        if (value instanceof Character c) return quote(c.toString(), '\'');
        if (value instanceof Class<?> type) return sourceName(type) + ".class";
        if (value instanceof Enum<?> constant) return constant.name();
        if (value instanceof Byte b) return String.format("(byte)0x%02x", b);
        if (value instanceof Long) return value + "L";
        if (value instanceof Float) return value + "f";
        if (!value.getClass().isArray()) return value.toString();
        StringJoiner elements = new StringJoiner(", ", "{", "}");
        for (int i = 0; i < Array.getLength(value); i++) elements.add(literal(Array.get(value, i)));
        return elements.toString();
    }

    private static String quote(String text, char mark) {
        StringBuilder quoted = new StringBuilder().append(mark);
        for (char c : text.toCharArray()) {
            int escape = "\b\f\n\r\t\\".indexOf(c);
            if (escape >= 0 || c == mark) quoted.append('\\').append(c == mark ? c : "bfnrt\\".charAt(escape));
            else if (c < ' ' || c > '~') quoted.append(String.format("\\u%04x", (int) c));
            else quoted.append(c);
        }
        return quoted.append(mark).toString();
    }
}
