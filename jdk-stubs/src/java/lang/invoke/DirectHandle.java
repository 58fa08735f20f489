package java.lang.invoke;

import cortado.internal.FieldAccess;
import cortado.internal.Natives;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Objects;
import jdk.internal.misc.Unsafe;
import jdk.internal.reflect.DirectConstructorHandleAccessor;
import jdk.internal.reflect.DirectMethodHandleAccessor;

/**
 * A handle for one field, method or constructor (JVMS 5.4.3.5). Calling it initializes the class; making it does not.
 */
final class DirectHandle extends MethodHandle {
    private final int kind;
    private final Member member;
    private final FieldAccess field;

    private DirectHandle(MethodType type, int kind, Member member) {
        super(type);
        this.kind = kind;
        this.member = member;
        field = member instanceof Field reflected ? new FieldAccess(reflected) : null;
    }

    static boolean isSetter(int kind) {
        return kind == MethodHandleInfo.REF_putField || kind == MethodHandleInfo.REF_putStatic;
    }

    /** `receiver` is the type of the leading argument, if the member needs one. */
    static MethodHandle of(int kind, Class<?> receiver, Member member) {
        MethodType type;
        if (member instanceof Field field) {
            type = isSetter(kind)
                    ? MethodType.methodType(void.class, field.getType()) : MethodType.methodType(field.getType());
        } else {
            Class<?> result = member instanceof Method method ? method.getReturnType() : member.getDeclaringClass();
            type = MethodType.methodType(result, ((Executable) member).getParameterTypes());
        }
        if (hasReceiver(member)) type = type.insertParameterTypes(0, receiver);
        MethodHandle handle = new DirectHandle(type, kind, member);
        boolean varargs = member instanceof Executable code && code.isVarArgs();
        return varargs ? handle.asVarargsCollector(type.parameterType(type.parameterCount() - 1)) : handle;
    }

    private static boolean hasReceiver(Member member) {
        return !Modifier.isStatic(member.getModifiers()) && !(member instanceof Constructor);
    }

    Object call(Object[] arguments) throws Throwable {
        Object receiver = null;
        if (hasReceiver(member)) {
            receiver = Objects.requireNonNull(arguments[0]);
            arguments = Arrays.copyOfRange(arguments, 1, arguments.length);
        }
        if (field != null) {
            if (receiver == null) Unsafe.getUnsafe().ensureClassInitialized(member.getDeclaringClass());
            if (!isSetter(kind)) return field.get(receiver);
            field.set(receiver, arguments[0]);
            return null;
        }
        try {
            if (kind == MethodHandleInfo.REF_invokeSpecial) {
                return Natives.invokeSpecial((Method) member, receiver, arguments);
            }
            return member instanceof Method method
                    ? DirectMethodHandleAccessor.NativeAccessor.invoke0(method, receiver, arguments)
                    : DirectConstructorHandleAccessor.NativeAccessor.newInstance0((Constructor<?>) member, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }
}
