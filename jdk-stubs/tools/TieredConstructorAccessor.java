package jdk.internal.reflect;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import jdk.internal.vm.annotation.ForceInline;
import jdk.internal.vm.annotation.Hidden;
import jdk.internal.vm.annotation.Stable;

/** What {@code TieredMethodAccessor} is for a method. */
final class TieredConstructorAccessor extends ConstructorAccessorImpl {
    private final Constructor<?> constructor;
    private final ConstructorAccessor initial;
    private int callsLeft;
    @Stable private ConstructorAccessor generated;

    TieredConstructorAccessor(Constructor<?> constructor, ConstructorAccessor initial, int calls) {
        this.constructor = constructor;
        this.initial = initial;
        callsLeft = calls;
    }

    @Override @Hidden @ForceInline
    public Object newInstance(Object[] arguments) throws InstantiationException, InvocationTargetException {
        if (generated == null) {
            try {
                return countCall().newInstance(arguments);
            } catch (IllegalArgumentException refusal) {
                // The constructor has not run.
                generated = generate(constructor);
            }
        }
        return generated.newInstance(arguments);
    }

    private ConstructorAccessor countCall() {
        if (--callsLeft == 0) generated = generate(constructor);
        return initial;
    }

    private static native ConstructorAccessor generate(Constructor<?> constructor);
}
