package java.lang.reflect;

import cortado.internal.AnnotationParser;
import cortado.internal.Natives;
import cortado.internal.Unsupported;
import java.lang.annotation.Annotation;
import jdk.internal.reflect.Reflection;

/** A member whose access checks can be switched off. */
public abstract class AccessibleObject implements AnnotatedElement {
    boolean override;
    private Annotation[] declaredAnnotations;

    AccessibleObject() {}

    /** The member's RuntimeVisibleAnnotations attribute, or null. */
    abstract byte[] annotationBytes();

    public boolean isAccessible() { return override; }
    public void setAccessible(boolean flag) { setAccessible(flag, Reflection.getCallerClass()); }

    public static void setAccessible(AccessibleObject[] members, boolean flag) {
        Class<?> caller = Reflection.getCallerClass();
        for (AccessibleObject member : members) member.setAccessible(flag, caller);
    }

    public final boolean trySetAccessible() {
        if (mayOpen(Reflection.getCallerClass())) override = true;
        return override;
    }

    private void setAccessible(boolean flag, Class<?> caller) {
        if (flag && !mayOpen(caller)) {
            Class<?> owner = ((Member) this).getDeclaringClass();
            int loaderId = System.identityHashCode(caller.getClassLoader());
            throw new InaccessibleObjectException("Unable to make " + (this instanceof Field ? "field " : "") + this
                    + " accessible: module " + Reflection.moduleName(owner) + " does not \"opens "
                    + owner.getPackageName() + "\" to unnamed module @" + Integer.toHexString(loaderId));
        }
        override = flag;
    }

    private boolean mayOpen(Class<?> caller) {
        Class<?> owner = ((Member) this).getDeclaringClass();
        if (Modifier.isPublic(((Member) this).getModifiers()) && Reflection.isExported(owner)) return true;
        if (Reflection.isOpen(caller, owner)) return true;
        String opened;
        for (int i = 0; (opened = Natives.commandLineProperty("jdk.module.addopens." + i)) != null; i++) {
            // The private members here are not a JDK's.
            if (opened.contains("/" + owner.getPackageName() + "=")) throw Unsupported.feature("--add-opens " + opened);
        }
        return false;
    }

    public final boolean canAccess(Object receiver) {
        Member member = (Member) this;
        if (Modifier.isStatic(member.getModifiers()) || this instanceof Constructor) {
            if (receiver != null) throw new IllegalArgumentException("non-null object for " + this);
        } else if (receiver == null) {
            throw new IllegalArgumentException("null object for " + this);
        } else if (!member.getDeclaringClass().isInstance(receiver)) {
            throw new IllegalArgumentException("object is not an instance of " + member.getDeclaringClass().getName());
        }
        Class<?> target = receiver == null ? null : receiver.getClass();
        return override
                || Reflection.canAccess(
                Reflection.getCallerClass(), member.getDeclaringClass(), target, member.getModifiers());
    }

    public <T extends Annotation> T getAnnotation(Class<T> type) { return getDeclaredAnnotation(type); }
    public Annotation[] getAnnotations() { return getDeclaredAnnotations(); }

    public Annotation[] getDeclaredAnnotations() {
        if (declaredAnnotations == null) {
            declaredAnnotations = AnnotationParser.annotations(annotationBytes(), ((Member) this).getDeclaringClass());
        }
        return declaredAnnotations.clone();
    }
}
