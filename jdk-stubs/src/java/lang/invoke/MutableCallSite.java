package java.lang.invoke;

/** A call site whose target can change. */
public class MutableCallSite extends CallSite {
    public MutableCallSite(MethodHandle target) { super(target); }
    public MutableCallSite(MethodType type) { super(type); }

    public final MethodHandle getTarget() { return target; }
    public void setTarget(MethodHandle target) { retarget(target); }
    public final MethodHandle dynamicInvoker() { return Adapter.of(type(), arguments -> target.call(arguments)); }
}
