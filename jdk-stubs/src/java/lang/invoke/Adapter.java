package java.lang.invoke;

/** A handle whose behaviour is Java code. */
final class Adapter extends MethodHandle {
    interface Body {
        Object call(Object[] arguments) throws Throwable;
    }

    private final Body body;

    private Adapter(MethodType type, Body body) {
        super(type);
        this.body = body;
    }

    static MethodHandle of(MethodType type, Body body) { return new Adapter(type, body); }

    Object call(Object[] arguments) throws Throwable { return body.call(arguments); }
}
