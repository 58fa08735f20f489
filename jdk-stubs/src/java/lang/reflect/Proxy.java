package java.lang.reflect;

import java.io.IOException;
import java.io.Serializable;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import jdk.internal.misc.Unsafe;

/** The superclass of classes that are made at run time to forward an interface's calls to a handler. */
public class Proxy implements Serializable {
    private static final long serialVersionUID = -2222568056686623797L;

    /** Each loader's proxy classes by their interfaces' names. A loader keeps its classes alive; this map must not. */
    private static final Map<ClassLoader, Map<String, WeakReference<Class<?>>>> CLASSES = new WeakHashMap<>();
    private static final Map<Class<?>, Boolean> GENERATED = new WeakHashMap<>();
    private static int nextNumber;

    @SuppressWarnings("serial")
    protected InvocationHandler h;

    protected Proxy(InvocationHandler handler) { h = Objects.requireNonNull(handler); }

    public static Object newProxyInstance(ClassLoader loader, Class<?>[] interfaces, InvocationHandler handler) {
        Objects.requireNonNull(handler);
        try {
            Constructor<?> constructor = getProxyClass(loader, interfaces).getConstructor(InvocationHandler.class);
            constructor.override = true;
            return constructor.newInstance(handler);
        } catch (ReflectiveOperationException e) {
            throw new InternalError(e);
        }
    }

    public static Class<?> getProxyClass(ClassLoader loader, Class<?>... interfaces) {
        interfaces = interfaces.clone();
        String packageName = check(loader, interfaces);
        String key = Arrays.toString(interfaces);
        int number;
        synchronized (CLASSES) {
            if (!CLASSES.containsKey(loader)) CLASSES.put(loader, new HashMap<>());
            WeakReference<Class<?>> known = CLASSES.get(loader).get(key);
            if (known != null) return known.get();
            number = nextNumber++;
        }
        // Defining calls the loader, so it happens outside the lock.
        Class<?> type = define(
                loader, (packageName.isEmpty() ? "" : packageName + ".") + "$Proxy" + number, interfaces);
        synchronized (CLASSES) {
            GENERATED.put(type, true);
            CLASSES.get(loader).putIfAbsent(key, new WeakReference<>(type));
            return CLASSES.get(loader).get(key).get();
        }
    }

    /** Returns the proxy's package, which must be that of any interface that is not public. */
    private static String check(ClassLoader loader, Class<?>[] interfaces) {
        String packageName = null;
        Set<Class<?>> seen = new HashSet<>();
        for (Class<?> type : interfaces) {
            if (!type.isInterface()) throw new IllegalArgumentException(type.getName() + " is not an interface");
            if (type.isSealed()) throw new IllegalArgumentException(type.getName() + " is a sealed interface");
            if (!seen.add(type)) throw new IllegalArgumentException("repeated interface: " + type.getName());
            if (!isVisible(type, loader)) {
                throw new IllegalArgumentException(
                        type.getName() + " referenced from a method is not visible from class loader");
            }
            if (Modifier.isPublic(type.getModifiers())) continue;
            if (type.getClassLoader() != loader) {
                throw new IllegalArgumentException("non-public interface is not defined by the given loader");
            }
            if (packageName != null && !packageName.equals(type.getPackageName())) {
                throw new IllegalArgumentException("cannot have non-public interfaces in different packages");
            }
            packageName = type.getPackageName();
        }
        return packageName != null ? packageName : "jdk.proxy1";
    }

    private static boolean isVisible(Class<?> type, ClassLoader loader) {
        try {
            return Class.forName(type.getName(), false, loader) == type;
        } catch (ClassNotFoundException e) {
            return false;
        }
    }

    private static Class<?> define(ClassLoader loader, String name, Class<?>[] interfaces) {
        try {
            ProxyGenerator generator = new ProxyGenerator(name, interfaces);
            byte[] bytes = generator.generate();
            Class<?> type = Unsafe.getUnsafe().defineClass0(name, bytes, 0, bytes.length, loader, null);
            Field methods = type.getDeclaredField(ProxyGenerator.METHODS);
            methods.override = true;
            methods.set(null, generator.methods());
            return type;
        } catch (IOException | ReflectiveOperationException e) {
            throw new InternalError(e);
        }
    }

    public static boolean isProxyClass(Class<?> type) {
        synchronized (CLASSES) {
            return GENERATED.containsKey(Objects.requireNonNull(type));
        }
    }

    public static InvocationHandler getInvocationHandler(Object proxy) {
        if (!isProxyClass(proxy.getClass())) throw new IllegalArgumentException("not a proxy instance");
        return ((Proxy) proxy).h;
    }
}
