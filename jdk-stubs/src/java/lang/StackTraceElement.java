package java.lang;

import java.io.Serializable;
import java.util.Objects;
import jdk.internal.loader.BuiltinClassLoader;
import jdk.internal.reflect.Reflection;

/** One frame of a stack trace. */
public final class StackTraceElement implements Serializable {
    private static final long serialVersionUID = 6992337162326171013L;

    private static final int NATIVE_LINE = -2;
    /** Bits of `format`: the parts that toString leaves out. */
    private static final int HIDE_LOADER = 1;
    private static final int HIDE_VERSION = 2;

    private transient Class<?> declaringClassObject;
    private String classLoaderName;
    private String moduleName;
    private String moduleVersion;
    private String declaringClass;
    private String methodName;
    private String fileName;
    private int lineNumber;
    private byte format;

    private StackTraceElement() {}

    public StackTraceElement(String declaringClass, String methodName, String fileName, int lineNumber) {
        this(null, null, null, declaringClass, methodName, fileName, lineNumber);
    }

    public StackTraceElement(String classLoaderName, String moduleName, String moduleVersion, String declaringClass,
            String methodName, String fileName, int lineNumber) {
        this.classLoaderName = classLoaderName;
        this.moduleName = moduleName;
        this.moduleVersion = moduleVersion;
        this.declaringClass = Objects.requireNonNull(declaringClass, "Declaring class is null");
        this.methodName = Objects.requireNonNull(methodName, "Method name is null");
        this.fileName = fileName;
        this.lineNumber = lineNumber;
    }

    static StackTraceElement[] of(Object backtrace, int depth) {
        StackTraceElement[] frames = new StackTraceElement[depth];
        for (int i = 0; i < depth; i++) frames[i] = new StackTraceElement();
        if (depth > 0) initStackTraceElements(frames, backtrace, depth);
        return completed(frames);
    }

    /** Adds the module's name and the format to frames that the VM has filled in. */
    static StackTraceElement[] completed(StackTraceElement[] frames) {
        for (StackTraceElement frame : frames) {
            Class<?> owner = frame.declaringClassObject;
            if (owner == null) continue;
            frame.moduleName = Reflection.moduleName(owner);
            if (owner.getClassLoader() instanceof BuiltinClassLoader) frame.format |= HIDE_LOADER;
            if (frame.moduleName != null) frame.format |= HIDE_VERSION;
            frame.declaringClassObject = null;
        }
        return frames;
    }

    private static native void initStackTraceElements(StackTraceElement[] frames, Object backtrace, int depth);

    public String getClassLoaderName() { return classLoaderName; }
    public String getModuleName() { return moduleName; }
    public String getModuleVersion() { return moduleVersion; }
    public String getClassName() { return declaringClass; }
    public String getMethodName() { return methodName; }
    public String getFileName() { return fileName; }
    public int getLineNumber() { return lineNumber; }
    public boolean isNativeMethod() { return lineNumber == NATIVE_LINE; }

    public String toString() {
        StringBuilder text = new StringBuilder();
        if (isGiven(classLoaderName) && (format & HIDE_LOADER) == 0) text.append(classLoaderName).append('/');
        if (isGiven(moduleName)) {
            text.append(moduleName);
            if (isGiven(moduleVersion) && (format & HIDE_VERSION) == 0) text.append('@').append(moduleVersion);
        }
        if (!text.isEmpty()) text.append('/');
        text.append(declaringClass).append('.').append(methodName).append('(');
        if (isNativeMethod()) text.append("Native Method");
        else if (fileName == null) text.append("Unknown Source");
        else if (lineNumber < 0) text.append(fileName);
        else text.append(fileName).append(':').append(lineNumber);
        return text.append(')').toString();
    }

    private static boolean isGiven(String part) { return part != null && !part.isEmpty(); }

    public boolean equals(Object other) {
        return other instanceof StackTraceElement that && lineNumber == that.lineNumber
                && declaringClass.equals(that.declaringClass) && methodName.equals(that.methodName)
                && Objects.equals(fileName, that.fileName) && Objects.equals(classLoaderName, that.classLoaderName)
                && Objects.equals(moduleName, that.moduleName) && Objects.equals(moduleVersion, that.moduleVersion);
    }

    public int hashCode() { return Objects.hash(declaringClass, methodName, fileName, lineNumber); }
}
