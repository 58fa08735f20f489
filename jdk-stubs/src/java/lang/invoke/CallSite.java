package java.lang.invoke;

import java.util.Objects;

/** What an `invokedynamic` instruction is linked to: the holder of the handle that it calls. */
public abstract class CallSite {
    volatile MethodHandle target;

    CallSite(MethodHandle target) { this.target = Objects.requireNonNull(target); }

    CallSite(MethodType type) {
        this(Adapter.of(type, arguments -> {
            throw new IllegalStateException("uninitialized call site");
        }));
    }

    public MethodType type() { return target.type; }
    public abstract MethodHandle getTarget();
    public abstract void setTarget(MethodHandle target);
    public abstract MethodHandle dynamicInvoker();

    final void retarget(MethodHandle replacement) {
        if (!replacement.type.equals(type())) {
            throw new WrongMethodTypeException(replacement + " should be of type " + type());
        }
        target = replacement;
    }
}
