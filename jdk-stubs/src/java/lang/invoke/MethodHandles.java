package java.lang.invoke;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import jdk.internal.misc.Unsafe;
import jdk.internal.reflect.Reflection;

/** Looks up direct method handles, and builds simple ones on top of them. */
public class MethodHandles {
    private MethodHandles() {}

    public static Lookup lookup() { return new Lookup(Reflection.getCallerClass()); }
    public static Lookup publicLookup() { return new Lookup(null); }

    public static Lookup privateLookupIn(Class<?> target, Lookup caller) throws IllegalAccessException {
        if (caller.caller != null && Reflection.isOpen(caller.caller, target)) return new Lookup(target);
        throw new IllegalAccessException("package " + target.getPackageName() + " is not open to " + caller);
    }

    public static MethodHandle identity(Class<?> type) {
        return Adapter.of(MethodType.methodType(type, type), arguments -> arguments[0]);
    }

    public static MethodHandle constant(Class<?> type, Object value) {
        return insertArguments(identity(type), 0, new Object[] {value});
    }

    public static MethodHandle insertArguments(MethodHandle target, int position, Object... values) {
        if (position < 0 || position + values.length > target.type.parameterCount()) {
            throw new IllegalArgumentException("too many values to insert");
        }
        Object[] bound = new Object[values.length];
        for (int i = 0; i < bound.length; i++) {
            bound[i] = Conversions.apply(values[i], target.type.parameterType(position + i));
        }
        MethodType type = target.type.dropParameterTypes(position, position + bound.length);
        return Adapter.of(type, arguments -> target.call(MethodType.splice(arguments, position, position, bound)));
    }

    public static MethodHandle dropArguments(MethodHandle target, int position, Class<?>... types) {
        int end = position + types.length;
        MethodType type = target.type.insertParameterTypes(position, types);
        return Adapter.of(type, arguments -> target.call(MethodType.splice(arguments, position, end, new Object[0])));
    }

    public static MethodHandle filterReturnValue(MethodHandle target, MethodHandle filter) {
        Class<?> result = target.type.returnType();
        if (!filter.type.parameterList().equals(result == void.class ? List.of() : List.of(result))) {
            throw new IllegalArgumentException(
                    "target and filter types do not match: " + target.type + ", " + filter.type);
        }
        return Adapter.of(target.type.changeReturnType(filter.type.returnType()), arguments -> {
            Object value = target.call(arguments);
            return filter.call(result == void.class ? new Object[0] : new Object[] {value});
        });
    }

    /** Makes handles for the members that its class may use. Access is checked once, here, and not on calls. */
    public static final class Lookup {
        /** Null if only public members may be used. */
        private final Class<?> caller;

        Lookup(Class<?> caller) { this.caller = caller; }

        public Class<?> lookupClass() { return caller != null ? caller : Object.class; }
        public String toString() { return caller != null ? caller.getName() : "java.lang.Object/publicLookup"; }

        public Class<?> findClass(String name) throws ClassNotFoundException, IllegalAccessException {
            return accessClass(Class.forName(name, false, lookupClass().getClassLoader()));
        }

        public <T> Class<T> accessClass(Class<T> type) throws IllegalAccessException {
            if (caller != null ? Reflection.canSee(caller, type) : Reflection.isExported(type)) return type;
            throw new IllegalAccessException(
                    "symbolic reference class is not accessible: " + type + ", from " + lookupClass());
        }

        public <T> Class<T> ensureInitialized(Class<T> type) throws IllegalAccessException {
            Unsafe.getUnsafe().ensureClassInitialized(accessClass(type));
            return type;
        }

        public MethodHandle findStatic(Class<?> owner, String name, MethodType type)
                throws NoSuchMethodException, IllegalAccessException {
            return findMethod(MethodHandleInfo.REF_invokeStatic, owner, name, type);
        }

        public MethodHandle findVirtual(Class<?> owner, String name, MethodType type)
                throws NoSuchMethodException, IllegalAccessException {
            return findMethod(MethodHandleInfo.REF_invokeVirtual, owner, name, type);
        }

        public MethodHandle findConstructor(Class<?> owner, MethodType type)
                throws NoSuchMethodException, IllegalAccessException {
            return findMethod(MethodHandleInfo.REF_newInvokeSpecial, owner, "<init>", type);
        }

        public MethodHandle findSpecial(Class<?> owner, String name, MethodType type, Class<?> specialCaller)
                throws NoSuchMethodException, IllegalAccessException {
            if (specialCaller != caller) {
                throw new IllegalAccessException(
                        "no private access for invokespecial: " + specialCaller + ", from " + this);
            }
            return findMethod(MethodHandleInfo.REF_invokeSpecial, owner, name, type);
        }

        public MethodHandle bind(Object receiver, String name, MethodType type)
                throws NoSuchMethodException, IllegalAccessException {
            return findVirtual(receiver.getClass(), name, type).bindTo(receiver);
        }

        public MethodHandle findGetter(Class<?> owner, String name, Class<?> type)
                throws NoSuchFieldException, IllegalAccessException {
            return findField(MethodHandleInfo.REF_getField, owner, name, type);
        }

        public MethodHandle findSetter(Class<?> owner, String name, Class<?> type)
                throws NoSuchFieldException, IllegalAccessException {
            return findField(MethodHandleInfo.REF_putField, owner, name, type);
        }

        public MethodHandle findStaticGetter(Class<?> owner, String name, Class<?> type)
                throws NoSuchFieldException, IllegalAccessException {
            return findField(MethodHandleInfo.REF_getStatic, owner, name, type);
        }

        public MethodHandle findStaticSetter(Class<?> owner, String name, Class<?> type)
                throws NoSuchFieldException, IllegalAccessException {
            return findField(MethodHandleInfo.REF_putStatic, owner, name, type);
        }

        public MethodHandle unreflect(Method method) throws IllegalAccessException {
            return unreflect(MethodHandleInfo.REF_invokeVirtual, MethodHandleInfo.REF_invokeStatic, method);
        }

        public MethodHandle unreflectConstructor(Constructor<?> constructor) throws IllegalAccessException {
            return unreflect(MethodHandleInfo.REF_newInvokeSpecial, MethodHandleInfo.REF_newInvokeSpecial, constructor);
        }

        public MethodHandle unreflectGetter(Field field) throws IllegalAccessException {
            return unreflect(MethodHandleInfo.REF_getField, MethodHandleInfo.REF_getStatic, field);
        }

        public MethodHandle unreflectSetter(Field field) throws IllegalAccessException {
            return unreflect(MethodHandleInfo.REF_putField, MethodHandleInfo.REF_putStatic, field);
        }

        private MethodHandle unreflect(int instanceKind, int staticKind, Member member) throws IllegalAccessException {
            boolean isStatic = Modifier.isStatic(member.getModifiers());
            int kind = isStatic ? staticKind : instanceKind;
            boolean opened = ((AccessibleObject) member).isAccessible()
                    && !(isStatic && Modifier.isFinal(member.getModifiers()) && DirectHandle.isSetter(kind));
            Class<?> owner = member.getDeclaringClass();
            return opened ? DirectHandle.of(kind, owner, member)
                    : checked(kind, owner, member, owner.getName() + "." + member.getName());
        }

        MethodHandle findMethod(int kind, Class<?> owner, String name, MethodType type)
                throws NoSuchMethodException, IllegalAccessException {
            String label = owner.getName() + "." + name + type + "/" + MethodHandleInfo.referenceKindToString(kind);
            Member member = null;
            if (kind == MethodHandleInfo.REF_newInvokeSpecial) {
                for (Constructor<?> constructor : owner.getDeclaredConstructors()) {
                    if (MethodType.methodType(void.class, constructor.getParameterTypes()).equals(type)) {
                        member = constructor;
                    }
                }
            } else {
                for (Class<?> parent = owner; parent != null && member == null; parent = parent.getSuperclass()) {
                    member = pick(parent.getDeclaredMethods(), name, type);
                }
                if (member == null) member = pick(owner.getMethods(), name, type);
                if (member == null) member = pick(Object.class.getMethods(), name, type);
            }
            if (member == null) {
                throw new NoSuchMethodException(
                        "no such " + (name.equals("<init>") ? "constructor: " : "method: ") + label);
            }
            if (kind != MethodHandleInfo.REF_invokeSpecial) return checked(kind, owner, member, label);
            if (!owner.isAssignableFrom(caller)) throw new IllegalAccessException("no such method: " + label);
            // As for the instruction, the search in superclasses starts at the direct one (JVMS 6.5).
            boolean skipsAClass = !owner.isInterface() && owner != caller && owner != caller.getSuperclass();
            return skipsAClass
                    ? findMethod(kind, caller.getSuperclass(), name, type) : checked(kind, caller, member, label);
        }

        private static Method pick(Method[] methods, String name, MethodType type) {
            for (Method method : methods) {
                if (!method.getName().equals(name)) continue;
                if (MethodType.methodType(method.getReturnType(), method.getParameterTypes()).equals(type)) {
                    return method;
                }
            }
            return null;
        }

        MethodHandle findField(int kind, Class<?> owner, String name, Class<?> type)
                throws NoSuchFieldException, IllegalAccessException {
            String label = owner.getName() + "." + name + "/" + type.getName() + "/"
                    + MethodHandleInfo.referenceKindToString(kind);
            List<Field> fields = new ArrayList<>();
            for (Class<?> parent = owner; parent != null; parent = parent.getSuperclass()) {
                Collections.addAll(fields, parent.getDeclaredFields());
            }
            Collections.addAll(fields, owner.getFields());
            for (Field field : fields) {
                if (field.getName().equals(name) && field.getType() == type) return checked(kind, owner, field, label);
            }
            throw new NoSuchFieldException("no such field: " + label);
        }

        private MethodHandle checked(int kind, Class<?> owner, Member member, String label)
                throws IllegalAccessException {
            accessClass(owner);
            int modifiers = member.getModifiers();
            boolean wantsStatic = kind == MethodHandleInfo.REF_invokeStatic || kind == MethodHandleInfo.REF_getStatic
                    || kind == MethodHandleInfo.REF_putStatic;
            if (wantsStatic != Modifier.isStatic(modifiers)) {
                throw new IllegalAccessException(
                        "no such " + (member instanceof Field ? "field: " : "method: ") + label);
            }
            Class<?> declarer = member.getDeclaringClass();
            Class<?> target = member instanceof Constructor ? owner : null;
            if (!Modifier.isPublic(modifiers)
                    && (caller == null || !Reflection.canAccess(caller, declarer, target, modifiers))) {
                String access = Modifier.isPrivate(modifiers) ? "private"
                        : Modifier.isProtected(modifiers) ? "protected" : "private to package";
                throw new IllegalAccessException("member is " + access + ": " + label + ", from " + lookupClass());
            }
            if (DirectHandle.isSetter(kind) && Modifier.isFinal(modifiers)) {
                throw new IllegalAccessException(
                        "final field has no write access: " + label + ", from " + lookupClass());
            }
            // A protected member of another package may be used only on the caller's own kind (JVMS 4.10.1.8).
            boolean narrowed = Modifier.isProtected(modifiers) && !Reflection.samePackage(caller, declarer);
            return boundToCaller(member, DirectHandle.of(kind, narrowed ? caller : owner, member));
        }

        /** Through a handle, a method that depends on its caller takes the lookup's class for that. */
        private MethodHandle boundToCaller(Member member, MethodHandle handle) throws IllegalAccessException {
            String name = member.getDeclaringClass().getName() + "." + member.getName();
            boolean isLookup = name.equals("java.lang.invoke.MethodHandles.lookup");
            boolean isForName = name.equals("java.lang.Class.forName") && handle.type().parameterCount() == 1;
            if (!isLookup && !isForName) return handle;
            if (caller == null) throw new IllegalAccessException(name + " needs a lookup with a class as its caller");
            if (isLookup) return constant(Lookup.class, this);
            MethodType withLoader = MethodType.methodType(Class.class, String.class, boolean.class, ClassLoader.class);
            try {
                MethodHandle forName = findStatic(Class.class, "forName", withLoader);
                return insertArguments(forName, 1, true, caller.getClassLoader());
            } catch (NoSuchMethodException impossible) {
                throw new AssertionError(impossible);
            }
        }
    }
}
