package jdk.internal.reflect;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import jdk.internal.vm.annotation.ForceInline;
import jdk.internal.vm.annotation.Hidden;
import jdk.internal.vm.annotation.Stable;

/**
 * Calls a method for a JDK's {@code Method}. It starts with a native accessor, which is ready at once. After many calls
 * it changes over to the JDK's own, which is made of method handles: slow to generate, but the compiler can inline it.
 */
final class TieredMethodAccessor extends MethodAccessorImpl {
    private final Method method;
    private final MethodAccessor initial;
    private int callsLeft;
    @Stable private MethodAccessor generated;

    TieredMethodAccessor(Method method, MethodAccessor initial, int calls) {
        this.method = method;
        this.initial = initial;
        callsLeft = calls;
    }

    @Override @Hidden @ForceInline
    public Object invoke(Object receiver, Object[] arguments) throws InvocationTargetException {
        if (generated == null) {
            try {
                return countCall().invoke(receiver, arguments);
            } catch (IllegalArgumentException | NullPointerException refusal) {
                // What the method throws is wrapped, so it has not run. The JDK's accessor refuses in other words.
                generated = generate(method);
            }
        }
        return generated.invoke(receiver, arguments);
    }

    private MethodAccessor countCall() {
        if (--callsLeft == 0) generated = generate(method);
        return initial;
    }

    private static native MethodAccessor generate(Method method);
}
