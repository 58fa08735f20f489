package jdk.internal.misc;

/** What only the VM knows about the running program. */
public final class VM {
    private VM() {}

    /** The loader of the nearest caller that is not part of the platform. */
    public static ClassLoader latestUserDefinedLoader() {
        ClassLoader loader = latestUserDefinedLoader0();
        return loader != null ? loader : ClassLoader.getPlatformClassLoader();
    }

    private static native ClassLoader latestUserDefinedLoader0();
}
