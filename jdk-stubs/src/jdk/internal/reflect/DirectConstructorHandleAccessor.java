package jdk.internal.reflect;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;

/** Calls constructors for reflection. The names are those under which JDK 25 declares the native. */
public final class DirectConstructorHandleAccessor {
    private DirectConstructorHandleAccessor() {}

    public static final class NativeAccessor {
        private NativeAccessor() {}

        public static native Object newInstance0(Constructor<?> constructor, Object[] arguments)
                throws InstantiationException, InvocationTargetException;
    }
}
