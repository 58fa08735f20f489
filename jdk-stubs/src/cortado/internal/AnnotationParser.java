package cortado.internal;

import java.lang.annotation.Annotation;
import java.lang.annotation.AnnotationFormatError;
import java.lang.annotation.Repeatable;
import java.lang.reflect.Array;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jdk.internal.reflect.ConstantPool;

/** Reads the annotation attributes (JVMS 4.7.16 to 4.7.22), which the VM keeps as bytes. */
public final class AnnotationParser {
    private static final Method GET_CONSTANT_POOL = poolAccessor();

    private final byte[] bytes;
    private final Class<?> owner;
    private final ConstantPool pool;
    private int position;

    private AnnotationParser(byte[] bytes, Class<?> owner) {
        this.bytes = bytes;
        this.owner = owner;
        pool = (ConstantPool) AnnotationHandler.call(GET_CONSTANT_POOL, owner);
    }

    private static Method poolAccessor() {
        try {
            return Class.class.getDeclaredMethod("getConstantPool");
        } catch (NoSuchMethodException e) {
            throw new InternalError(e);
        }
    }

    public static Annotation[] annotations(byte[] bytes, Class<?> owner) {
        return bytes == null ? new Annotation[0] : new AnnotationParser(bytes, owner).annotations();
    }

    public static Annotation[][] ofParameters(byte[] bytes, Executable method) {
        Annotation[][] all = new Annotation[method.getParameterCount()][0];
        if (bytes == null) return all;
        AnnotationParser parser = new AnnotationParser(bytes, method.getDeclaringClass());
        int count = parser.u1();
        if (count > all.length) {
            throw new AnnotationFormatError("Parameter annotations don't match number of parameters");
        }
        // The attribute leaves out the leading parameters that the compiler added.
        for (int i = all.length - count; i < all.length; i++) all[i] = parser.annotations();
        return all;
    }

    public static Object defaultValue(byte[] bytes, Method element) {
        if (bytes == null) return null;
        Object value = new AnnotationParser(bytes, element.getDeclaringClass()).value(element.getReturnType());
        if (value instanceof RuntimeException failure) throw failure;
        return value;
    }

    public static <A extends Annotation> A find(Annotation[] annotations, Class<A> type) {
        Objects.requireNonNull(type);
        for (Annotation annotation : annotations) {
            if (annotation.annotationType() == type) return type.cast(annotation);
        }
        return null;
    }

    /** The annotations of this type, whether they stand alone or in their container. */
    @SuppressWarnings("unchecked")
    public static <A extends Annotation> A[] findRepeated(Annotation[] annotations, Class<A> type) {
        Repeatable repeatable = type.getDeclaredAnnotation(Repeatable.class);
        List<Object> found = new ArrayList<>();
        for (Annotation annotation : annotations) {
            if (annotation.annotationType() == type) {
                found.add(annotation);
            } else if (repeatable != null && annotation.annotationType() == repeatable.value()) {
                AnnotationHandler container = (AnnotationHandler) Proxy.getInvocationHandler(annotation);
                Collections.addAll(found, (Object[]) container.element("value"));
            }
        }
        return found.toArray((A[]) Array.newInstance(type, 0));
    }

    private int u1() {
        if (position == bytes.length) throw new AnnotationFormatError("Unexpected end of annotations.");
        return bytes[position++] & 0xFF;
    }

    private int u2() { return u1() << 8 | u1(); }

    private Annotation[] annotations() {
        List<Annotation> annotations = new ArrayList<>();
        for (int count = u2(); count > 0; count--) {
            Annotation annotation = annotation();
            if (annotation != null) annotations.add(annotation);
        }
        return annotations.toArray(new Annotation[0]);
    }

    /** Null if the annotation's interface is missing, in which case the annotation is ignored. */
    private Annotation annotation() {
        Class<?> type = type() instanceof Class<?> found && found.isAnnotation() ? found : null;
        Map<String, Class<?>> elementTypes = new HashMap<>();
        Map<String, Object> values = new LinkedHashMap<>();
        for (Method element : type == null ? new Method[0] : type.getDeclaredMethods()) {
            elementTypes.put(element.getName(), element.getReturnType());
            Object fallback = element.getDefaultValue();
            if (fallback != null) values.put(element.getName(), fallback);
        }
        for (int count = u2(); count > 0; count--) {
            String name = pool.getUTF8At(u2());
            Object value = value(elementTypes.getOrDefault(name, Object.class));
            if (elementTypes.containsKey(name)) values.put(name, value);
        }
        if (type == null) return null;
        AnnotationHandler handler = new AnnotationHandler(type.asSubclass(Annotation.class), values);
        return (Annotation) Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler);
    }

    /** The class that the next descriptor names, or the exception that says why there is none. */
    private Object type() {
        try {
            return Signature.ofField(owner, pool.getUTF8At(u2()));
        } catch (TypeNotPresentException e) {
            return e;
        }
    }

    /** An element's value, or the exception to throw when the element is read. */
    private Object value(Class<?> expected) {
        int tag = u1();
        return switch (tag) {
            case 'Z' -> pool.getIntAt(u2()) != 0;
            case 'B' -> (byte) pool.getIntAt(u2());
            case 'C' -> (char) pool.getIntAt(u2());
            case 'S' -> (short) pool.getIntAt(u2());
            case 'I' -> pool.getIntAt(u2());
            case 'J' -> pool.getLongAt(u2());
            case 'F' -> pool.getFloatAt(u2());
            case 'D' -> pool.getDoubleAt(u2());
            case 's' -> pool.getUTF8At(u2());
            case 'c' -> type();
            case 'e' -> constant(type(), pool.getUTF8At(u2()));
            case '@' -> annotation();
            case '[' -> array(expected.isArray() ? expected.getComponentType() : Object.class);
            default -> throw new AnnotationFormatError("Invalid member-value tag in annotation: " + tag);
        };
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    private static Object constant(Object type, String name) {
        try {
            return type instanceof Class enumType ? Enum.valueOf(enumType, name) : type;
        } catch (IllegalArgumentException e) {
            return e;
        }
    }

    private Object array(Class<?> component) {
        int length = u2();
        Object array = Array.newInstance(component, length);
        Object result = array;
        for (int i = 0; i < length; i++) {
            Object value = value(component);
            if (value instanceof RuntimeException) result = value;
            else Array.set(array, i, value);
        }
        return result;
    }
}
