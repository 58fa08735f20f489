package java.lang.reflect;

/** Receives the calls that are made on a proxy. */
public interface InvocationHandler {
    Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable;
}
