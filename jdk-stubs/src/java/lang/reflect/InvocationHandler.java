package java.lang.reflect;

import cortado.internal.Natives;

/** Receives the calls that are made on a proxy. */
public interface InvocationHandler {
    Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable;

    static Object invokeDefault(Object proxy, Method method, Object... arguments) throws Throwable {
        if (!Proxy.isProxyClass(proxy.getClass())) {
            throw new IllegalArgumentException("'proxy' is not a proxy instance");
        }
        if (!method.isDefault()) throw new IllegalArgumentException("\"" + method + "\" is not a default method");
        if (!method.getDeclaringClass().isInstance(proxy)) {
            throw new IllegalArgumentException("Can't invoke method: " + method);
        }
        try {
            return Natives.invokeSpecial(method, proxy, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }
}
