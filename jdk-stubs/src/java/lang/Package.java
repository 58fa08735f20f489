package java.lang;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.security.ProtectionDomain;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jdk.internal.loader.SourceDomain;

/** A run-time package: a name within one loader (JVMS 5.3). */
public class Package implements AnnotatedElement {
    private static final Map<String, Package> BOOT_PACKAGES = new HashMap<>();
    private static final List<String> ATTRIBUTES = List.of(
            "Specification-Title", "Specification-Version", "Specification-Vendor",
            "Implementation-Title", "Implementation-Version", "Implementation-Vendor");

    private final ClassLoader loader;
    private final String name;
    /** What `definePackage` gave for each attribute, or null. */
    private String[] given;
    /** Where the package's first class came from, if a loader of this library found it. */
    private SourceDomain origin;

    private Package(ClassLoader loader, String name) {
        this.loader = loader;
        this.name = name;
    }

    static synchronized Package of(ClassLoader loader, String name) {
        if (loader != null && loader.packages == null) loader.packages = new HashMap<>();
        Map<String, Package> packages = loader != null ? loader.packages : BOOT_PACKAGES;
        if (!packages.containsKey(name)) packages.put(name, new Package(loader, name));
        return packages.get(name);
    }

    static Package of(Class<?> type) {
        Package found = of(type.getClassLoader(), type.getPackageName());
        if (found.origin == null && type.domainFromLoader() instanceof SourceDomain domain) found.origin = domain;
        return found;
    }

    void describe(String... values) { given = values; }

    private String attribute(int index) {
        if (given != null) return given[index];
        return origin == null || name.isEmpty() ? null : origin.manifestAttribute(name, ATTRIBUTES.get(index));
    }

    public String getName() { return name; }
    public String getSpecificationTitle() { return attribute(0); }
    public String getSpecificationVersion() { return attribute(1); }
    public String getSpecificationVendor() { return attribute(2); }
    public String getImplementationTitle() { return attribute(3); }
    public String getImplementationVersion() { return attribute(4); }
    public String getImplementationVendor() { return attribute(5); }

    public Annotation[] getAnnotations() { return getDeclaredAnnotations(); }

    public Annotation[] getDeclaredAnnotations() {
        try {
            return Class.forName(name + ".package-info", false, loader).getDeclaredAnnotations();
        } catch (ClassNotFoundException e) {
            return new Annotation[0];
        }
    }

    public <A extends Annotation> A getAnnotation(Class<A> type) {
        for (Annotation annotation : getAnnotations()) if (type.isInstance(annotation)) return type.cast(annotation);
        return null;
    }

    /** The loader is about to define a class of this package. */
    void checkSealing(ProtectionDomain domain) {
        if (origin != null && domain instanceof SourceDomain other && !name.isEmpty()) {
            SourceDomain.checkSealing(name, SourceDomain.locationOf(origin), SourceDomain.locationOf(other));
        }
    }

    public String toString() {
        String title = getSpecificationTitle() == null ? "" : ", " + getSpecificationTitle();
        return "package " + name + title
                + (getSpecificationVersion() == null ? "" : ", version " + getSpecificationVersion());
    }
}
