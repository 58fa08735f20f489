package java.lang.invoke;

import cortado.internal.Unsupported;

/** The bootstrap method of lambdas. The VM links such call sites itself; javac needs only to see it declared. */
public final class LambdaMetafactory {
    private LambdaMetafactory() {}

    public static CallSite metafactory(MethodHandles.Lookup caller, String name, MethodType factoryType,
            MethodType interfaceType, MethodHandle implementation, MethodType dynamicType)
            throws LambdaConversionException {
        throw Unsupported.feature("Calling LambdaMetafactory directly");
    }

    public static CallSite altMetafactory(MethodHandles.Lookup caller, String name, MethodType factoryType,
            Object... arguments) throws LambdaConversionException {
        throw Unsupported.feature("Calling LambdaMetafactory directly");
    }
}
