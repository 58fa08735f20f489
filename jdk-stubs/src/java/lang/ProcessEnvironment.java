package java.lang;

import cortado.internal.Natives;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;

/** The environment variables. */
final class ProcessEnvironment {
    static final Map<String, String> VARIABLES = read();

    private ProcessEnvironment() {}

    /** Windows ignores case. */
    static String get(String name) {
        if (!Natives.isWindows()) return VARIABLES.get(name);
        for (Map.Entry<String, String> variable : VARIABLES.entrySet()) {
            if (variable.getKey().equalsIgnoreCase(name)) return variable.getValue();
        }
        return null;
    }

    private static Map<String, String> read() {
        Map<String, String> variables = new HashMap<>();
        byte[][] pairs = environ();
        for (int i = 0; i < pairs.length; i += 2) variables.putIfAbsent(new String(pairs[i]), new String(pairs[i + 1]));
        return Collections.unmodifiableMap(variables);
    }

    private static native byte[][] environ();
}
