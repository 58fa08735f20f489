package java.lang.invoke;

/** A call site whose target never changes. */
public class ConstantCallSite extends CallSite {
    public ConstantCallSite(MethodHandle target) { super(target); }

    public final MethodHandle getTarget() { return target; }
    public final void setTarget(MethodHandle ignored) { throw new UnsupportedOperationException(); }
    public final MethodHandle dynamicInvoker() { return target; }
}
