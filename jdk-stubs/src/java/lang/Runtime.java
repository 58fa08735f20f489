package java.lang;

/** The running VM: its memory and its end. */
public class Runtime {
    private static final Runtime INSTANCE = new Runtime();

    private Runtime() {}

    public static Runtime getRuntime() { return INSTANCE; }
    public static Version version() { return new Version(Integer.getInteger("java.specification.version")); }

    public native void gc();
    public native void runFinalization();
    public native long freeMemory();
    public native long totalMemory();
    public native long maxMemory();
    public native int availableProcessors();

    public void addShutdownHook(Thread hook) { Shutdown.addHook(hook); }
    public boolean removeShutdownHook(Thread hook) { return Shutdown.removeHook(hook); }

    public void exit(int status) {
        Shutdown.beforeHalt();
        Shutdown.exit(status);
    }

    public void halt(int status) {
        Shutdown.beforeHalt();
        Shutdown.halt0(status);
    }

    /** The Java release that the library follows. */
    public static final class Version implements Comparable<Version> {
        private final int feature;

        private Version(int feature) { this.feature = feature; }

        public int feature() { return feature; }
        public String toString() { return Integer.toString(feature); }
        public boolean equals(Object other) { return other instanceof Version that && feature == that.feature; }
        public int hashCode() { return feature; }
        public int compareTo(Version other) { return Integer.compare(feature, other.feature); }
    }
}
