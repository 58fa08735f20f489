package jdk.internal.reflect;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/** Calls methods for reflection. The names are those under which JDK 25 declares the native. */
public final class DirectMethodHandleAccessor {
    private DirectMethodHandleAccessor() {}

    public static final class NativeAccessor {
        private NativeAccessor() {}

        public static native Object invoke0(Method method, Object receiver, Object[] arguments)
                throws InvocationTargetException;
    }
}
