package java.lang.invoke;

import cortado.internal.Primitives;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;

/** A typed reference to code. Here every call passes its arguments boxed, in an array. */
public abstract class MethodHandle {
    final MethodType type;

    MethodHandle(MethodType type) { this.type = type; }

    /** Runs the handle on arguments that have exactly its parameter types. The result of `void` is null. */
    abstract Object call(Object[] arguments) throws Throwable;

    /** The VM links each call of these two through MethodHandleNatives.linkInvoker (JVMS 2.9.3). */
    public final native Object invokeExact(Object... arguments) throws Throwable;
    public final native Object invoke(Object... arguments) throws Throwable;

    public MethodType type() { return type; }
    public boolean isVarargsCollector() { return false; }
    public MethodHandle asFixedArity() { return this; }

    public Object invokeWithArguments(List<?> arguments) throws Throwable {
        return invokeWithArguments(arguments.toArray());
    }

    public String toString() { return "MethodHandle" + type; }

    public Object invokeWithArguments(Object... arguments) throws Throwable {
        Object[] copy = arguments == null ? new Object[0] : Arrays.copyOf(arguments, arguments.length, Object[].class);
        return asType(MethodType.genericMethodType(copy.length)).call(copy);
    }

    public MethodHandle asType(MethodType wanted) {
        if (wanted.equals(type)) return this;
        if (!Conversions.exist(type, wanted)) {
            throw new WrongMethodTypeException("cannot convert " + this + " to " + wanted);
        }
        return Adapter.of(wanted, arguments -> {
            Object[] converted = new Object[arguments.length];
            for (int i = 0; i < converted.length; i++) {
                converted[i] = Conversions.apply(arguments[i], type.parameters[i]);
            }
            Object result = call(converted);
            return type.returnType() == void.class
                    ? Primitives.zero(wanted.returnType()) : Conversions.apply(result, wanted.returnType());
        });
    }

    public MethodHandle bindTo(Object receiver) {
        if (type.parameterCount() == 0 || type.parameterType(0).isPrimitive()) {
            throw new IllegalArgumentException("no leading reference parameter");
        }
        return MethodHandles.insertArguments(this, 0, new Object[] {receiver});
    }

    public MethodHandle asCollector(Class<?> arrayType, int length) {
        int last = type.parameterCount() - 1;
        if (last < 0 || !arrayType.isArray() || !type.parameterType(last).isAssignableFrom(arrayType)) {
            throw new IllegalArgumentException("array type not assignable to argument: " + this + ", " + arrayType);
        }
        Class<?>[] elements = new Class<?>[length];
        Arrays.fill(elements, arrayType.getComponentType());
        return Adapter.of(type.dropParameterTypes(last, last + 1).appendParameterTypes(elements), arguments -> {
            Object array = Array.newInstance(arrayType.getComponentType(), length);
            for (int i = 0; i < length; i++) Array.set(array, i, arguments[last + i]);
            return call(MethodType.splice(arguments, last, arguments.length, new Object[] {array}));
        });
    }

    public MethodHandle asVarargsCollector(Class<?> arrayType) {
        MethodHandle fixed = asFixedArity();
        fixed.asCollector(arrayType, 0);
        return new MethodHandle(type) {
            Object call(Object[] arguments) throws Throwable { return fixed.call(arguments); }

            public boolean isVarargsCollector() { return true; }
            public MethodHandle asFixedArity() { return fixed; }

            public MethodHandle asType(MethodType wanted) {
                int last = type.parameterCount() - 1;
                int extra = wanted.parameterCount() - last;
                boolean passesArray =
                        extra == 1 && type.parameterType(last).isAssignableFrom(wanted.parameterType(last));
                return (passesArray || extra < 0 ? fixed : fixed.asCollector(arrayType, extra)).asType(wanted);
            }
        };
    }
}
