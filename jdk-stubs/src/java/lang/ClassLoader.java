package java.lang;

import cortado.internal.Natives;
import cortado.internal.Unsupported;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jdk.internal.loader.BuiltinClassLoader;
import jdk.internal.loader.ClassLoaders;
import jdk.internal.loader.SourceDomain;
import jdk.internal.reflect.Reflection;

/** Finds classes by name, asking its parent first (JVMS 5.3.2). A null loader stands for the bootstrap loader. */
public abstract class ClassLoader {
    private static ClassLoader systemLoader;

    private final ClassLoader parent;
    private final String name;
    /** How the VM's error messages name this loader. */
    private final String nameAndId;

    /** A lock for each class name; null unless the loader is parallel capable. */
    private final Map<String, Object> parallelLockMap;
    Map<String, Package> packages;
    private Module ownModule;

    /** Choices made by the set…AssertionStatus methods. A package's key ends in a dot; the default's key is null. */
    private Map<String, Boolean> assertions;

    protected ClassLoader() { this(null, getSystemClassLoader()); }
    protected ClassLoader(ClassLoader parent) { this(null, parent); }

    protected ClassLoader(String name, ClassLoader parent) {
        if (name != null && name.isEmpty()) throw new IllegalArgumentException("name must be non-empty or null");
        this.name = name;
        this.parent = parent;
        parallelLockMap = getClass().parallelCapable ? new HashMap<>() : null;
        String label = name != null ? "'" + name + "'" : getClass().getName();
        nameAndId = label + " @" + Integer.toHexString(System.identityHashCode(this));
    }

    public String getName() { return name; }
    public final ClassLoader getParent() { return parent; }
    public static ClassLoader getPlatformClassLoader() { return ClassLoaders.platformClassLoader(); }

    public final Module getUnnamedModule() {
        synchronized (Module.class) {
            return ownModule != null ? ownModule : (ownModule = new Module(null, this));
        }
    }

    /** The VM makes the first call, on the main thread and before any other thread exists. */
    public static ClassLoader getSystemClassLoader() {
        if (systemLoader == null) {
            systemLoader = ClassLoaders.appClassLoader();
            String custom = Natives.commandLineProperty("java.system.class.loader");
            if (custom != null) systemLoader = customSystemLoader(custom);
            Thread.currentThread().setContextClassLoader(systemLoader);
        }
        return systemLoader;
    }

    private static ClassLoader customSystemLoader(String className) {
        try {
            Class<?> type = Class.forName(className, false, systemLoader);
            return (ClassLoader) type.getDeclaredConstructor(ClassLoader.class).newInstance(systemLoader);
        } catch (ReflectiveOperationException e) {
            throw new Error(e.getMessage(), e);
        }
    }

    // Loading

    public Class<?> loadClass(String name) throws ClassNotFoundException { return loadClass(name, false); }

    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        synchronized (getClassLoadingLock(name)) {
            Class<?> type = findLoadedClass(name);
            if (type == null) type = askParent(name);
            if (type == null) type = findClass(name);
            if (resolve) resolveClass(type);
            return type;
        }
    }

    private Class<?> askParent(String name) {
        if (parent == null) return isBinaryName(name) ? findBootstrapClass(name) : null;
        // A miss is routine for the built-in loaders, so they are spared the exception.
        if (parent instanceof BuiltinClassLoader) return Natives.loadWithBuiltInLoader(parent, name);
        try {
            return parent.loadClass(name, false);
        } catch (ClassNotFoundException e) {
            return null;
        }
    }

    protected Class<?> findClass(String name) throws ClassNotFoundException { throw new ClassNotFoundException(name); }
    protected final Class<?> findLoadedClass(String name) { return isBinaryName(name) ? findLoadedClass0(name) : null; }

    protected final Class<?> findSystemClass(String name) throws ClassNotFoundException {
        return getSystemClassLoader().loadClass(name);
    }

    /** Links nothing, as on HotSpot: a class is linked when it is first needed. */
    protected final void resolveClass(Class<?> type) { Objects.requireNonNull(type); }

    private static boolean isBinaryName(String name) {
        return name.indexOf('/') < 0 && (name.isEmpty() || name.charAt(0) != '[');
    }

    protected Object getClassLoadingLock(String className) {
        if (parallelLockMap == null) return this;
        synchronized (parallelLockMap) {
            parallelLockMap.putIfAbsent(className, new Object());
            return parallelLockMap.get(className);
        }
    }

    protected static boolean registerAsParallelCapable() {
        Class<?> caller = Reflection.getCallerClass();
        caller.parallelCapable = caller.getSuperclass() == ClassLoader.class || caller.getSuperclass().parallelCapable;
        return caller.parallelCapable;
    }

    public final boolean isRegisteredAsParallelCapable() { return parallelLockMap != null; }

    private static native Class<?> findBootstrapClass(String name);
    private native Class<?> findLoadedClass0(String name);

    // Defining

    protected final Class<?> defineClass(byte[] bytes, int offset, int length) {
        return defineClass(null, bytes, offset, length, null);
    }

    protected final Class<?> defineClass(String name, byte[] bytes, int offset, int length) {
        return defineClass(name, bytes, offset, length, null);
    }

    protected final Class<?> defineClass(String name, byte[] bytes, int offset, int length, ProtectionDomain domain) {
        if (name != null && !isBinaryName(name)) throw new NoClassDefFoundError("IllegalName: " + name);
        if (name != null && name.startsWith("java.")) {
            throw new SecurityException("Prohibited package name: " + name.substring(0, name.lastIndexOf('.')));
        }
        if (offset < 0 || length < 0 || length > bytes.length - offset) throw new ArrayIndexOutOfBoundsException();
        String source = domain == null ? null : SourceDomain.locationOf(domain);
        Package known = name == null ? null : getDefinedPackage(name.substring(0, Math.max(name.lastIndexOf('.'), 0)));
        if (known != null) known.checkSealing(domain);
        Class<?> type = defineClass1(this, name, bytes, offset, length, domain, source);
        type.protectionDomain = domain;
        type.getPackage();
        return type;
    }

    static native Class<?> defineClass1(
            ClassLoader loader, String name, byte[] bytes, int offset, int length, ProtectionDomain domain,
            String source);

    // Packages

    protected Package definePackage(String name, String specTitle, String specVersion, String specVendor, String title,
            String version, String vendor, URL sealBase) {
        if (sealBase != null) throw Unsupported.feature("Sealing a package");
        synchronized (Package.class) {
            if (getDefinedPackage(name) != null) throw new IllegalArgumentException(name);
            Package defined = Package.of(this, name);
            defined.describe(specTitle, specVersion, specVendor, title, version, vendor);
            return defined;
        }
    }

    public final Package getDefinedPackage(String name) {
        synchronized (Package.class) {
            return packages == null ? null : packages.get(Objects.requireNonNull(name));
        }
    }

    protected Package getPackage(String name) {
        Package own = getDefinedPackage(name);
        if (own != null) return own;
        return parent != null ? parent.getPackage(name) : Natives.hasPackage(name) ? Package.of(null, name) : null;
    }

    // Resources

    public URL getResource(String name) {
        URL url = parent != null ? parent.getResource(name) : BuiltinClassLoader.findBootResource(name);
        return url != null ? url : findResource(name);
    }

    public Enumeration<URL> getResources(String name) throws IOException {
        List<URL> urls = parent != null ? Collections.list(parent.getResources(name)) : new ArrayList<>();
        URL boot = parent != null ? null : BuiltinClassLoader.findBootResource(name);
        if (boot != null) urls.add(boot);
        urls.addAll(Collections.list(findResources(name)));
        return Collections.enumeration(urls);
    }

    public InputStream getResourceAsStream(String name) {
        URL url = getResource(name);
        try {
            return url == null ? null : url.openStream();
        } catch (IOException e) {
            return null;
        }
    }

    protected URL findResource(String name) { return null; }
    protected Enumeration<URL> findResources(String name) throws IOException { return Collections.emptyEnumeration(); }

    public static URL getSystemResource(String name) { return getSystemClassLoader().getResource(name); }

    public static InputStream getSystemResourceAsStream(String name) {
        return getSystemClassLoader().getResourceAsStream(name);
    }

    public static Enumeration<URL> getSystemResources(String name) throws IOException {
        return getSystemClassLoader().getResources(name);
    }

    // Assertions

    public void setDefaultAssertionStatus(boolean enabled) { chooseAssertions(null, enabled); }
    public void setClassAssertionStatus(String className, boolean enabled) { chooseAssertions(className, enabled); }

    public void setPackageAssertionStatus(String packageName, boolean enabled) {
        chooseAssertions(packageName == null ? "." : packageName + ".", enabled);
    }

    public synchronized void clearAssertionStatus() {
        assertions = null;
        chooseAssertions(null, false);
    }

    private synchronized void chooseAssertions(String key, boolean enabled) {
        if (assertions == null) assertions = new HashMap<>();
        assertions.put(key, enabled);
    }

    /** The most specific choice for the class, or null if the command line decides. */
    Boolean assertionStatus(String className) {
        if (assertions == null) return null;
        Boolean status = assertions.get(className);
        int dot = className.lastIndexOf('.');
        if (status == null && dot < 0) status = assertions.get(".");
        for (; status == null && dot > 0; dot = className.lastIndexOf('.', dot - 1)) {
            status = assertions.get(className.substring(0, dot + 1));
        }
        return status != null ? status : assertions.get(null);
    }
}
