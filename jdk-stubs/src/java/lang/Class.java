package java.lang;

import cortado.internal.AnnotationParser;
import cortado.internal.Primitives;
import cortado.internal.Signature;
import java.io.InputStream;
import java.io.Serializable;
import java.lang.annotation.Annotation;
import java.lang.annotation.Inherited;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.GenericDeclaration;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.net.URL;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import jdk.internal.loader.BuiltinClassLoader;
import jdk.internal.misc.Unsafe;
import jdk.internal.reflect.ConstantPool;
import jdk.internal.reflect.DirectMethodHandleAccessor;
import jdk.internal.reflect.Reflection;

/** The mirror of a type. The VM makes it and sets its first four fields. */
@SuppressWarnings("unchecked")
public final class Class<T> implements Serializable, GenericDeclaration, Type {
    private static final long serialVersionUID = 3206093459760846163L;

    private static final int SYNTHETIC = 0x1000;
    private static final int ANNOTATION = 0x2000;
    private static final int ENUM = 0x4000;

    private transient ClassLoader classLoader;
    private transient Class<?> componentType;
    private transient char modifiers;
    private transient boolean primitive;

    private transient String name;
    private transient T[] enumConstants;
    private transient Annotation[] declaredAnnotations;
    transient ProtectionDomain protectionDomain;
    /** The URL at which a built-in loader found the class. The VM sets it. */
    private transient String location;
    /** For a class of loaders: whether it has called registerAsParallelCapable. */
    transient boolean parallelCapable;
    /** Kept here by ObjectStreamClass, so that it goes when the class does. */
    private transient Object serialDescription;

    private Class() {}

    // Finding classes

    public static Class<?> forName(String name) throws ClassNotFoundException {
        return forName(name, true, Reflection.getCallerClass().classLoader);
    }

    public static Class<?> forName(String name, boolean initialize, ClassLoader loader) throws ClassNotFoundException {
        if (BuiltinClassLoader.isPlatformClass(name) && loader == null) throw new ClassNotFoundException(name);
        return forName0(name, initialize, loader, null);
    }

    public static Class<?> forPrimitiveName(String name) { return Primitives.forName(Objects.requireNonNull(name)); }

    private static native Class<?> forName0(String name, boolean initialize, ClassLoader loader, Class<?> caller)
            throws ClassNotFoundException;

    static native <T> Class<T> getPrimitiveClass(String name);

    // Kind and hierarchy

    public ClassLoader getClassLoader() { return classLoader; }
    public int getModifiers() { return modifiers; }
    public boolean isPrimitive() { return primitive; }
    public boolean isArray() { return componentType != null; }
    public boolean isInterface() { return (modifiers & Modifier.INTERFACE) != 0; }
    public boolean isAnnotation() { return (modifiers & ANNOTATION) != 0; }
    public boolean isSynthetic() { return (modifiers & SYNTHETIC) != 0; }
    public boolean isEnum() { return (modifiers & ENUM) != 0 && getSuperclass() == Enum.class; }
    public boolean isRecord() { return getSuperclass() == Record.class && Modifier.isFinal(modifiers) && isRecord0(); }
    public boolean isSealed() { return getPermittedSubclasses() != null; }
    public native boolean isHidden();
    public native boolean isInstance(Object object);
    public native boolean isAssignableFrom(Class<?> other);
    public native Class<? super T> getSuperclass();
    public Class<?>[] getInterfaces() { return getInterfaces0(); }
    public Class<?>[] getPermittedSubclasses() { return isDeclared() ? getPermittedSubclasses0() : null; }
    public Class<?> getComponentType() { return componentType; }
    public Class<?> componentType() { return componentType; }

    public Class<?> arrayType() {
        try {
            return Array.newInstance(this, 0).getClass();
        } catch (IllegalArgumentException e) {
            throw new UnsupportedOperationException(e);
        }
    }

    /** Whether this type comes from a class file, as arrays and primitives do not. */
    private boolean isDeclared() { return !primitive && componentType == null; }

    private native boolean isRecord0();
    private native Class<?>[] getInterfaces0();
    private native Class<?>[] getPermittedSubclasses0();

    public T cast(Object object) {
        if (object == null || isInstance(object)) return (T) object;
        throw new ClassCastException("Cannot cast " + object.getClass().getName() + " to " + getName());
    }

    public <U> Class<? extends U> asSubclass(Class<U> parent) {
        if (!parent.isAssignableFrom(this)) throw new ClassCastException(toString());
        return (Class<? extends U>) this;
    }

    // Names

    public String getName() { return name != null ? name : initClassName(); }
    public String getTypeName() { return isArray() ? componentType.getTypeName() + "[]" : getName(); }
    public String toString() { return (primitive ? "" : isInterface() ? "interface " : "class ") + getName(); }

    public String toGenericString() {
        if (!isDeclared()) return getTypeName();
        String flags = Modifier.toString(modifiers & Modifier.classModifiers())
                + (isSealed() && !isEnum() ? " sealed" : "");
        String kind = isAnnotation() ? "@interface" : isInterface() ? "interface" : isEnum() ? "enum"
                : isRecord() ? "record" : "class";
        StringJoiner variables = new StringJoiner(",", "<", ">").setEmptyValue("");
        for (TypeVariable<?> variable : getTypeParameters()) {
            StringJoiner bounds = new StringJoiner(" & ", " extends ", "").setEmptyValue("");
            for (Type bound : variable.getBounds()) {
                if (bound != Object.class) bounds.add(bound.getTypeName());
            }
            variables.add(variable.getName() + bounds);
        }
        return (flags + " " + kind + " " + getName() + variables).trim();
    }

    public String getSimpleName() {
        if (isArray()) return componentType.getSimpleName() + "[]";
        if (getEnclosingClass() == null) return getName().substring(getName().lastIndexOf('.') + 1);
        String simpleName = getSimpleBinaryName0();
        return simpleName == null ? "" : simpleName;
    }

    public String getCanonicalName() {
        if (isHidden() || enclosingCode() != null) return null;
        Class<?> base = isArray() ? componentType : getDeclaringClass();
        if (base == null) return getName();
        String prefix = base.getCanonicalName();
        return prefix == null ? null : isArray() ? prefix + "[]" : prefix + "." + getSimpleName();
    }

    public String getPackageName() {
        if (!isDeclared()) return primitive ? "java.lang" : componentType.getPackageName();
        return getName().substring(0, Math.max(getName().lastIndexOf('.'), 0));
    }

    public Package getPackage() { return isDeclared() ? Package.of(this) : null; }
    public Module getModule() { return Module.of(this); }

    public String descriptorString() {
        if (primitive) return String.valueOf(Primitives.code(this));
        return isArray() ? "[" + componentType.descriptorString() : "L" + getName().replace('.', '/') + ";";
    }

    private native String initClassName();
    private native String getSimpleBinaryName0();

    // Nesting

    public Class<?> getDeclaringClass() { return isDeclared() ? getDeclaringClass0() : null; }
    public Class<?>[] getDeclaredClasses() { return isDeclared() ? getDeclaredClasses0() : new Class<?>[0]; }
    public boolean isMemberClass() { return enclosingCode() == null && getDeclaringClass() != null; }
    public boolean isLocalClass() { return enclosingCode() != null && getSimpleBinaryName0() != null; }
    public boolean isAnonymousClass() { return enclosingCode() != null && getSimpleBinaryName0() == null; }
    public Class<?> getNestHost() { return isDeclared() ? getNestHost0() : this; }
    public Class<?>[] getNestMembers() { return isDeclared() ? getNestMembers0() : new Class<?>[] {this}; }
    public boolean isNestmateOf(Class<?> other) { return getNestHost() == other.getNestHost(); }
    public Method getEnclosingMethod() { return enclosingExecutable() instanceof Method method ? method : null; }

    public Constructor<?> getEnclosingConstructor() {
        return enclosingExecutable() instanceof Constructor<?> c ? c : null;
    }

    public Class<?> getEnclosingClass() {
        Object[] code = enclosingCode();
        return code != null ? (Class<?>) code[0] : getDeclaringClass();
    }

    public Class<?>[] getClasses() {
        List<Class<?>> found = new ArrayList<>();
        for (Class<?> type = this; type != null; type = type.getSuperclass()) {
            for (Class<?> member : type.getDeclaredClasses()) {
                if (Modifier.isPublic(member.modifiers)) found.add(member);
            }
        }
        return found.toArray(new Class<?>[0]);
    }

    /** The class, name and descriptor of the EnclosingMethod attribute (JVMS 4.7.7), or null. */
    private Object[] enclosingCode() { return isDeclared() ? getEnclosingMethod0() : null; }

    private Executable enclosingExecutable() {
        Object[] code = enclosingCode();
        if (code == null || code[1] == null) return null;
        Class<?> owner = (Class<?>) code[0];
        MethodType type = MethodType.fromMethodDescriptorString((String) code[2], owner.classLoader);
        return code[1].equals("<init>")
                ? MemberSearch.constructor(owner.getDeclaredConstructors(), type.parameterArray())
                : MemberSearch.method(owner.getDeclaredMethods(), (String) code[1], type.parameterArray());
    }

    private native Class<?> getDeclaringClass0();
    private native Class<?>[] getDeclaredClasses0();
    private native Object[] getEnclosingMethod0();
    private native Class<?> getNestHost0();
    private native Class<?>[] getNestMembers0();

    // Members. The VM makes new objects for each request, so setAccessible on one never affects another.

    public Field[] getDeclaredFields() { return fields(false); }
    public Method[] getDeclaredMethods() { return methods(false); }
    public Constructor<?>[] getDeclaredConstructors() { return constructors(false); }
    public Field[] getFields() { return MemberSearch.publicFields(this); }
    public Method[] getMethods() { return MemberSearch.publicMethods(this, null); }
    public Constructor<?>[] getConstructors() { return constructors(true); }
    public RecordComponent[] getRecordComponents() { return isRecord() ? getRecordComponents0() : null; }
    public Field getDeclaredField(String name) throws NoSuchFieldException { return pick(fields(false), name); }
    public Field getField(String name) throws NoSuchFieldException { return pick(getFields(), name); }

    public Method getDeclaredMethod(String name, Class<?>... parameters) throws NoSuchMethodException {
        return found(MemberSearch.method(methods(false), name, parameters), name, parameters);
    }

    public Method getMethod(String name, Class<?>... parameters) throws NoSuchMethodException {
        return found(MemberSearch.method(MemberSearch.publicMethods(this, name), name, parameters), name, parameters);
    }

    public Constructor<T> getDeclaredConstructor(Class<?>... parameters) throws NoSuchMethodException {
        return (Constructor<T>) found(MemberSearch.constructor(constructors(false), parameters), "<init>", parameters);
    }

    public Constructor<T> getConstructor(Class<?>... parameters) throws NoSuchMethodException {
        return (Constructor<T>) found(MemberSearch.constructor(constructors(true), parameters), "<init>", parameters);
    }

    private static Field pick(Field[] fields, String name) throws NoSuchFieldException {
        for (Field field : fields) {
            if (name.equals(field.getName())) return field;
        }
        throw new NoSuchFieldException(name);
    }

    private <M> M found(M member, String name, Class<?>[] parameters) throws NoSuchMethodException {
        if (member != null) return member;
        StringJoiner text = new StringJoiner(",", getName() + "." + name + "(", ")");
        if (parameters != null) {
            for (Class<?> parameter : parameters) text.add(parameter == null ? "null" : parameter.getName());
        }
        throw new NoSuchMethodException(text.toString());
    }

    Field[] fields(boolean publicOnly) { return isDeclared() ? getDeclaredFields0(publicOnly) : new Field[0]; }
    Method[] methods(boolean publicOnly) { return isDeclared() ? getDeclaredMethods0(publicOnly) : new Method[0]; }

    private Constructor<?>[] constructors(boolean publicOnly) {
        return isDeclared() && !isInterface() ? getDeclaredConstructors0(publicOnly) : new Constructor<?>[0];
    }

    private native Field[] getDeclaredFields0(boolean publicOnly);
    private native Method[] getDeclaredMethods0(boolean publicOnly);
    private native Constructor<T>[] getDeclaredConstructors0(boolean publicOnly);
    private native RecordComponent[] getRecordComponents0();

    /** Unlike Constructor.newInstance, this lets the constructor's exception through unwrapped. */
    public T newInstance() throws InstantiationException, IllegalAccessException {
        Constructor<T> constructor;
        try {
            constructor = getDeclaredConstructor();
        } catch (NoSuchMethodException e) {
            throw (InstantiationException) new InstantiationException(getName()).initCause(e);
        }
        Reflection.checkAccess(Reflection.getCallerClass(), this, this, constructor.getModifiers());
        constructor.setAccessible(true);
        try {
            return constructor.newInstance();
        } catch (InvocationTargetException e) {
            Unsafe.getUnsafe().throwException(e.getCause());
            throw new InternalError(e);
        }
    }

    public T[] getEnumConstants() { return sharedEnumConstants() == null ? null : enumConstants.clone(); }

    T[] sharedEnumConstants() {
        if (enumConstants != null || !isEnum()) return enumConstants;
        try {
            Method values = getDeclaredMethod("values");
            return enumConstants = (T[]) DirectMethodHandleAccessor.NativeAccessor.invoke0(values, null, new Object[0]);
        } catch (NoSuchMethodException | InvocationTargetException e) {
            return null;
        }
    }

    // Generics and annotations

    public TypeVariable<Class<T>>[] getTypeParameters() { return signature().typeParameters(); }
    public Type getGenericSuperclass() { return isInterface() ? null : signature().superclassOr(getSuperclass()); }
    public Type[] getGenericInterfaces() { return signature().interfacesOr(getInterfaces()); }

    private Signature signature() { return Signature.ofClass(this, isDeclared() ? getGenericSignature0() : null); }

    public Annotation[] getDeclaredAnnotations() {
        if (declaredAnnotations == null) {
            declaredAnnotations = AnnotationParser.annotations(isDeclared() ? getRawAnnotations() : null, this);
        }
        return declaredAnnotations.clone();
    }

    public Annotation[] getAnnotations() {
        if (getSuperclass() == null) return getDeclaredAnnotations();
        Map<Class<?>, Annotation> all = new LinkedHashMap<>();
        for (Annotation annotation : getSuperclass().getAnnotations()) {
            Class<?> type = annotation.annotationType();
            if (type.getDeclaredAnnotation(Inherited.class) != null) all.put(type, annotation);
        }
        for (Annotation annotation : getDeclaredAnnotations()) all.put(annotation.annotationType(), annotation);
        return all.values().toArray(new Annotation[0]);
    }

    public <A extends Annotation> A getAnnotation(Class<A> type) {
        return AnnotationParser.find(getAnnotations(), type);
    }

    private native String getGenericSignature0();
    native byte[] getRawAnnotations();
    native ConstantPool getConstantPool();

    // Origin and resources

    public ProtectionDomain getProtectionDomain() {
        if (domainFromLoader() == null) {
            protectionDomain =
                    new ProtectionDomain(classLoader == null ? null : new CodeSource(null, (CodeSigner[]) null), null);
        }
        return protectionDomain;
    }

    /** Null if the loader gave none, and nobody has asked for one yet. */
    ProtectionDomain domainFromLoader() {
        if (protectionDomain == null && classLoader instanceof BuiltinClassLoader builtin && location != null) {
            protectionDomain = builtin.domainAt(location);
        }
        return protectionDomain;
    }

    public URL getResource(String name) { return resourceLoader().getResource(resourceName(name)); }

    public InputStream getResourceAsStream(String name) {
        return resourceLoader().getResourceAsStream(resourceName(name));
    }

    private ClassLoader resourceLoader() {
        return classLoader != null ? classLoader : ClassLoader.getSystemClassLoader();
    }

    private String resourceName(String name) {
        if (name.startsWith("/")) return name.substring(1);
        return getPackageName().isEmpty() ? name : getPackageName().replace('.', '/') + "/" + name;
    }

    public boolean desiredAssertionStatus() {
        Boolean chosen = classLoader == null ? null : classLoader.assertionStatus(getName());
        return chosen != null ? chosen : desiredAssertionStatus0(this);
    }

    private static native boolean desiredAssertionStatus0(Class<?> type);
}
