package java.lang.invoke;

import java.util.Arrays;

/** What the VM calls to resolve method types, method handles and dynamic references (JVMS 5.4.3.5 and 5.4.3.6). */
final class MethodHandleNatives {
    private MethodHandleNatives() {}

    static MethodType findMethodHandleType(Class<?> result, Class<?>[] parameters) {
        return MethodType.methodType(result, parameters);
    }

    /** `type` is a field's Class or a method's MethodType. */
    static MethodHandle linkMethodHandleConstant(Class<?> caller, int kind, Class<?> owner, String name, Object type) {
        MethodHandles.Lookup lookup = new MethodHandles.Lookup(caller);
        try {
            return type instanceof MethodType method
                    ? lookup.findMethod(kind, owner, name, method)
                    : lookup.findField(kind, owner, name, (Class<?>) type);
        } catch (NoSuchMethodException e) {
            throw new NoSuchMethodError(e.getMessage());
        } catch (NoSuchFieldException e) {
            throw new NoSuchFieldError(e.getMessage());
        } catch (IllegalAccessException e) {
            // "no such" says that the member is static where it should not be, or the reverse.
            throw e.getMessage().startsWith("no such")
                    ? new IncompatibleClassChangeError(e.getMessage()) : new IllegalAccessError(e.getMessage());
        }
    }

    static Object linkDynamicConstant(Object caller, Object bootstrap, Object name, Object type, Object arguments) {
        try {
            return Conversions.apply(bootstrap(
                    (Class<?>) caller, (MethodHandle) bootstrap, name, type, (Object[]) arguments), (Class<?>) type);
        } catch (Throwable thrown) {
            throw failure(thrown);
        }
    }

    /** Links an `invokedynamic` instruction. The site that it returns is for `call`. */
    static Object linkSite(Class<?> caller, MethodHandle bootstrap, String name, MethodType type, Object[] arguments) {
        try {
            if (!(bootstrap(caller, bootstrap, name, type, arguments) instanceof CallSite site)) {
                throw new ClassCastException("CallSite bootstrap method failed to produce an instance of CallSite");
            }
            if (!site.type().equals(type)) {
                throw new WrongMethodTypeException(site.getTarget() + " should be of type " + type);
            }
            return site.dynamicInvoker();
        } catch (Throwable thrown) {
            throw failure(thrown);
        }
    }

    /** Links a call of `invoke` or `invokeExact`. The site takes the handle and then arguments of the given type. */
    static Object linkInvoker(String name, MethodType type) {
        boolean exact = name.equals("invokeExact");
        return new MethodHandle(type) {
            Object call(Object[] arguments) throws Throwable {
                MethodHandle handle = (MethodHandle) arguments[0];
                if (exact && !handle.type.equals(type)) {
                    throw new WrongMethodTypeException("handle's method type " + handle.type + " but found " + type);
                }
                return handle.asType(type).call(Arrays.copyOfRange(arguments, 1, arguments.length));
            }
        };
    }

    static Object call(Object site, Object[] arguments) throws Throwable {
        return ((MethodHandle) site).call(arguments);
    }

    private static Object bootstrap(Class<?> caller, MethodHandle method, Object name, Object type, Object[] arguments)
            throws Throwable {
        Object[] leading = {new MethodHandles.Lookup(caller), name, type};
        return method.invokeWithArguments(arguments == null ? leading : MethodType.splice(leading, 3, 3, arguments));
    }

    private static Error failure(Throwable thrown) {
        return thrown instanceof Error error
                ? error : new BootstrapMethodError("bootstrap method initialization exception", thrown);
    }
}
