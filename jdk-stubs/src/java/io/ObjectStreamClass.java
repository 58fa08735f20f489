package java.io;

import cortado.internal.FieldAccess;
import cortado.internal.Natives;
import cortado.internal.Primitives;
import cortado.internal.SerializableOnJdk;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jdk.internal.misc.Unsafe;

/** A class as a serialization stream describes it: made from a local class, or read and then bound to one. */
@SuppressWarnings({"serial", "exports"})
public final class ObjectStreamClass implements SerializableOnJdk {
    public static final ObjectStreamField[] NO_FIELDS = {};

    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final long KEPT = UNSAFE.objectFieldOffset(Class.class, "serialDescription");

    String name;
    int flags;
    ObjectStreamField[] fields = NO_FIELDS;
    ObjectStreamClass parent;
    Long uid;

    /** The local class, or null and why it was not found. */
    Class<?> type;
    ClassNotFoundException missing;
    /** The local class's own description, which has the rest of these fields. */
    ObjectStreamClass local;

    Method writeObject;
    Method readObject;
    Method readObjectNoData;
    Method writeReplace;
    Method readResolve;
    private Constructor<?> constructor;

    ObjectStreamClass() {}

    private ObjectStreamClass(Class<?> type, ObjectStreamClass parent) {
        this.type = type;
        this.parent = parent;
        name = type.getName();
        local = this;
        if (!Serializable.class.isAssignableFrom(type)) return;
        flags = ObjectStreamConstants.SC_SERIALIZABLE;
        if (Enum.class.isAssignableFrom(type)) flags |= ObjectStreamConstants.SC_ENUM;
        if (has(ObjectStreamConstants.SC_ENUM) || type.isArray() || type.isInterface()) return;
        writeReplace = inheritedHook("writeReplace");
        readResolve = inheritedHook("readResolve");
        if (Externalizable.class.isAssignableFrom(type) && !type.isRecord()) {
            flags = ObjectStreamConstants.SC_EXTERNALIZABLE | ObjectStreamConstants.SC_BLOCK_DATA;
            return;
        }
        fields = serialFields();
        if (type.isRecord()) return;
        writeObject = privateHook("writeObject", ObjectOutputStream.class);
        readObject = privateHook("readObject", ObjectInputStream.class);
        readObjectNoData = privateHook("readObjectNoData");
        if (writeObject != null) flags |= ObjectStreamConstants.SC_WRITE_METHOD;
    }

    public static ObjectStreamClass lookup(Class<?> type) {
        return type != null && Serializable.class.isAssignableFrom(type) ? lookupAny(type) : null;
    }

    public static ObjectStreamClass lookupAny(Class<?> type) {
        if (UNSAFE.getReference(Objects.requireNonNull(type), KEPT) instanceof ObjectStreamClass kept) return kept;
        UNSAFE.compareAndSetReference(type, KEPT, null, new ObjectStreamClass(type, lookup(type.getSuperclass())));
        return lookupAny(type);
    }

    public String getName() { return name; }
    public Class<?> forClass() { return type; }
    public ObjectStreamField[] getFields() { return fields.clone(); }
    public String toString() { return name + ": static final long serialVersionUID = " + getSerialVersionUID() + "L;"; }

    public ObjectStreamField getField(String name) {
        for (ObjectStreamField field : fields) {
            if (field.getName().equals(name)) return field;
        }
        return null;
    }

    public long getSerialVersionUID() {
        if (uid != null) return uid;
        if (flags == 0 || has(ObjectStreamConstants.SC_ENUM) || Proxy.isProxyClass(type)) return 0;
        Object declared = Primitives.widen(constant("serialVersionUID"), long.class);
        return uid = declared != null ? (Long) declared : type.isRecord() ? 0 : DefaultSerialVersion.of(type);
    }

    boolean has(int flag) { return (flags & flag) != 0; }

    /** This class and its serializable superclasses, the topmost first. */
    List<ObjectStreamClass> lineage() {
        List<ObjectStreamClass> classes = new ArrayList<>();
        for (ObjectStreamClass each = this; each != null; each = each.parent) classes.add(0, each);
        return classes;
    }

    // Looking at the local class

    private Object constant(String name) {
        for (Field field : type.getDeclaredFields()) {
            if (field.getName().equals(name) && Modifier.isStatic(field.getModifiers())
                    && Modifier.isFinal(field.getModifiers())) {
                UNSAFE.ensureClassInitialized(type);
                return new FieldAccess(field).get(null);
            }
        }
        return null;
    }

    private ObjectStreamField[] serialFields() {
        Map<String, ObjectStreamField> chosen = new HashMap<>();
        ObjectStreamField[] listed = constant("serialPersistentFields") instanceof ObjectStreamField[] it ? it : null;
        for (ObjectStreamField field : listed == null ? NO_FIELDS : listed) {
            chosen.put(field.getName(), new ObjectStreamField(field.getName(), field.getType()));
        }
        for (Field field : type.getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers())) continue;
            if (listed == null && !Modifier.isTransient(field.getModifiers())) {
                chosen.put(field.getName(), new ObjectStreamField(field.getName(), field.getType()));
            }
            ObjectStreamField serial = chosen.get(field.getName());
            if (serial != null && serial.getType() == field.getType()) serial.access = new FieldAccess(field);
        }
        ObjectStreamField[] sorted = chosen.values().toArray(NO_FIELDS);
        Arrays.sort(sorted);
        return sorted;
    }

    private static Method instanceMethod(Class<?> owner, String name, Class<?>... parameters) {
        for (Method method : owner.getDeclaredMethods()) {
            if (method.getName().equals(name) && Arrays.equals(method.getParameterTypes(), parameters)) {
                method.setAccessible(true);
                return Modifier.isStatic(method.getModifiers()) ? null : method;
            }
        }
        return null;
    }

    private Method privateHook(String name, Class<?>... parameters) {
        Method method = instanceMethod(type, name, parameters);
        return method != null && Modifier.isPrivate(method.getModifiers()) && method.getReturnType() == void.class
                ? method : null;
    }

    private Method inheritedHook(String name) {
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            Method method = instanceMethod(owner, name);
            if (method != null) return method.getReturnType() == Object.class && isVisible(method) ? method : null;
        }
        return null;
    }

    private boolean isVisible(Member member) {
        Class<?> owner = member.getDeclaringClass();
        if (Modifier.isPrivate(member.getModifiers())) return owner == type;
        return (member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0
                || owner.getClassLoader() == type.getClassLoader()
                && owner.getPackageName().equals(type.getPackageName());
    }

    static native boolean hasStaticInitializer(Class<?> type);

    // Acting on objects

    /** Makes an object on which only the constructor of the first class that is not serializable has run. */
    Object instantiate() throws InvalidClassException {
        try {
            if (constructor == null) constructor = findConstructor();
            Object object = UNSAFE.allocateInstance(type);
            Natives.construct(constructor, object);
            return object;
        } catch (NoSuchMethodException e) {
            throw new InvalidClassException(name, "no valid constructor");
        } catch (InstantiationException | RuntimeException e) {
            throw (InvalidClassException) new InvalidClassException(name, "unable to create instance").initCause(e);
        }
    }

    private Constructor<?> findConstructor() throws NoSuchMethodException {
        if (has(ObjectStreamConstants.SC_EXTERNALIZABLE)) return type.getConstructor();
        Class<?> base = type;
        while (Serializable.class.isAssignableFrom(base)) base = base.getSuperclass();
        Constructor<?> found = base.getDeclaredConstructor();
        if (!isVisible(found)) throw new NoSuchMethodException();
        return found;
    }

    /** Calls one of the class's serialization methods, and lets what it throws pass unwrapped. */
    static Object call(Method hook, Object object, Object... arguments) {
        try {
            return hook.invoke(object, arguments);
        } catch (InvocationTargetException e) {
            UNSAFE.throwException(e.getCause());
            throw new InternalError(e);
        } catch (IllegalAccessException e) {
            throw new InternalError(e);
        }
    }
}
