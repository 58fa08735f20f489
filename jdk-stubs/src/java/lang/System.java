package java.lang;

import cortado.internal.Codec;
import cortado.internal.Natives;
import cortado.internal.Terminal;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;

/** The standard streams, the clocks, properties and the environment. */
public final class System {
    // The VM sets these before a program runs.
    public static final InputStream in = null;
    public static final PrintStream out = null;
    public static final PrintStream err = null;
    private static String lineSeparator;

    /** Keys and values in turn. They serve until a program needs more than to read one. */
    private static String[] initialProperties;
    private static Properties properties;

    private System() {}

    public static void setIn(InputStream stream) { setIn0(stream); }
    public static void setOut(PrintStream stream) { setOut0(stream); }
    public static void setErr(PrintStream stream) { setErr0(stream); }

    /** The VM calls this if the command line names an encoding for standard output or error. */
    private static void applyEncodings() {
        setOut0(standardStream(FileDescriptor.out, "stdout.encoding"));
        setErr0(standardStream(FileDescriptor.err, "stderr.encoding"));
    }

    private static PrintStream standardStream(FileDescriptor file, String key) {
        Codec charset = Codec.ofProperty(key, Codec.ofProperty("sun." + key, Codec.UTF_8));
        return new PrintStream(new FileOutputStream(file), false, charset);
    }

    private static native void setIn0(InputStream stream);
    private static native void setOut0(PrintStream stream);
    private static native void setErr0(PrintStream stream);

    public static native void arraycopy(Object source, int from, Object target, int to, int length);
    public static native int identityHashCode(Object object);
    public static native long currentTimeMillis();
    public static native long nanoTime();

    public static String lineSeparator() { return lineSeparator; }
    public static void exit(int status) { Runtime.getRuntime().exit(status); }
    public static void gc() { Runtime.getRuntime().gc(); }

    public static void runFinalization() { Runtime.getRuntime().runFinalization(); }

    public static Console console() { return Terminal.console(); }
    public static String getenv(String name) { return ProcessEnvironment.get(Objects.requireNonNull(name)); }
    public static Map<String, String> getenv() { return ProcessEnvironment.VARIABLES; }

    public static String getProperty(String key) { return propertyOrNull(checked(key)); }

    public static String setProperty(String key, String value) {
        return (String) getProperties().setProperty(checked(key), value);
    }

    public static String clearProperty(String key) { return (String) getProperties().remove(checked(key)); }

    public static String getProperty(String key, String fallback) {
        String value = getProperty(key);
        return value != null ? value : fallback;
    }

    private static String[] initialProperties() {
        if (initialProperties == null) initialProperties = Natives.properties();
        return initialProperties;
    }

    static String propertyOrNull(String key) {
        if (key == null) return null;
        if (properties != null) return properties.getProperty(key);
        String[] initial = initialProperties();
        for (int i = 0; i < initial.length; i += 2) {
            if (key.equals(initial[i])) return initial[i + 1];
        }
        return null;
    }

    public static synchronized Properties getProperties() {
        if (properties == null) {
            Properties all = new Properties();
            String[] initial = initialProperties();
            for (int i = 0; i < initial.length; i += 2) all.put(initial[i], initial[i + 1]);
            properties = all;
        }
        return properties;
    }

    public static synchronized void setProperties(Properties replacement) { properties = replacement; }

    private static String checked(String key) {
        if (key == null) throw new NullPointerException("key can't be null");
        if (key.isEmpty()) throw new IllegalArgumentException("key can't be empty");
        return key;
    }

    public static void load(String path) { loadLibrary(path); }

    public static void loadLibrary(String name) {
        throw new UnsatisfiedLinkError(
                "Cannot load " + name + ": Cortado does not support JNI libraries. Run this program with java.");
    }
}
