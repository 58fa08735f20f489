package java.lang;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Finds the members that a class has, inherited ones included, for reflection. */
final class MemberSearch {
    private MemberSearch() {}

    /** In the order of field lookup (JVMS 5.4.3.2): the class, its interfaces, then its superclass. */
    static Field[] publicFields(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        addFields(type, fields, new HashSet<>());
        return fields.toArray(new Field[0]);
    }

    private static void addFields(Class<?> type, List<Field> fields, Set<Class<?>> visited) {
        for (; type != null && visited.add(type); type = type.getSuperclass()) {
            Collections.addAll(fields, type.fields(true));
            for (Class<?> parent : type.getInterfaces()) addFields(parent, fields, visited);
        }
    }

    /** The public methods that are not overridden; only those called `name`, unless that is null. */
    static Method[] publicMethods(Class<?> type, String name) {
        Set<Class<?>> supertypes = new LinkedHashSet<>();
        for (Class<?> parent = type; parent != null; parent = parent.getSuperclass()) supertypes.add(parent);
        for (Class<?> parent = type; parent != null; parent = parent.getSuperclass()) addInterfaces(parent, supertypes);
        List<Method> methods = new ArrayList<>();
        for (Class<?> owner : supertypes) {
            for (Method method : owner.methods(true)) {
                boolean inherited = owner == type || !owner.isInterface() || !Modifier.isStatic(method.getModifiers());
                if (inherited && (name == null || name.equals(method.getName()))) merge(method, methods);
            }
        }
        return methods.toArray(new Method[0]);
    }

    private static void addInterfaces(Class<?> type, Set<Class<?>> found) {
        for (Class<?> parent : type.getInterfaces()) {
            if (found.add(parent)) addInterfaces(parent, found);
        }
    }

    private static void merge(Method method, List<Method> methods) {
        Class<?> owner = method.getDeclaringClass();
        for (Iterator<Method> earlier = methods.iterator(); earlier.hasNext(); ) {
            Method other = earlier.next();
            if (!other.getName().equals(method.getName()) || other.getReturnType() != method.getReturnType()) continue;
            if (!takes(other, method.getParameterTypes())) continue;
            Class<?> otherOwner = other.getDeclaringClass();
            if (!otherOwner.isInterface() || owner.isAssignableFrom(otherOwner)) return;
            if (otherOwner.isAssignableFrom(owner)) earlier.remove();
        }
        methods.add(method);
    }

    /** The method with this name and these parameters. Of a method and its bridges, the narrowest result wins. */
    static Method method(Method[] methods, String name, Class<?>[] parameters) {
        Method best = null;
        for (Method method : methods) {
            if (!name.equals(method.getName()) || !takes(method, parameters)) continue;
            Class<?> result = method.getReturnType();
            if (best == null || best.getReturnType() != result && best.getReturnType().isAssignableFrom(result)) {
                best = method;
            }
        }
        return best;
    }

    static Constructor<?> constructor(Constructor<?>[] constructors, Class<?>[] parameters) {
        for (Constructor<?> constructor : constructors) {
            if (takes(constructor, parameters)) return constructor;
        }
        return null;
    }

    private static boolean takes(Executable code, Class<?>[] parameters) {
        if (code.getParameterCount() != (parameters == null ? 0 : parameters.length)) return false;
        Class<?>[] declared = code.getParameterTypes();
        for (int i = 0; i < declared.length; i++) {
            if (declared[i] != parameters[i]) return false;
        }
        return true;
    }
}
