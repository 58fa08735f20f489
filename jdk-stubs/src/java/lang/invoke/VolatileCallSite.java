package java.lang.invoke;

/** A call site whose target can change, at once for all threads. */
public class VolatileCallSite extends CallSite {
    public VolatileCallSite(MethodHandle target) { super(target); }
    public VolatileCallSite(MethodType type) { super(type); }

    public final MethodHandle getTarget() { return target; }
    public void setTarget(MethodHandle target) { retarget(target); }
    public final MethodHandle dynamicInvoker() { return Adapter.of(type(), arguments -> target.call(arguments)); }
}
