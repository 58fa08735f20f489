package cortado.internal;

import java.lang.reflect.Executable;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.GenericDeclaration;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.Arrays;
import java.util.Objects;

/** The kinds of Type that are not a Class. */
final class GenericTypes {
    private GenericTypes() {}

    static final class Parameterized implements ParameterizedType {
        private final Class<?> raw;
        private final Type owner;
        private final Type[] arguments;

        Parameterized(Class<?> raw, Type owner, Type[] arguments) {
            this.raw = raw;
            this.owner = owner;
            this.arguments = arguments;
        }

        public Type[] getActualTypeArguments() { return arguments.clone(); }
        public Type getRawType() { return raw; }
        public Type getOwnerType() { return owner; }
        public int hashCode() { return Arrays.hashCode(arguments) ^ Objects.hashCode(owner) ^ raw.hashCode(); }

        public boolean equals(Object other) {
            return other instanceof ParameterizedType that && raw == that.getRawType()
                    && Objects.equals(owner, that.getOwnerType())
                    && Arrays.equals(arguments, that.getActualTypeArguments());
        }

        public String toString() {
            String name = owner == null ? raw.getName() : owner.getTypeName() + "$" + raw.getSimpleName();
            return arguments.length == 0 ? name : name + "<" + Signature.join(arguments, ", ") + ">";
        }
    }

    static final class GenericArray implements GenericArrayType {
        private final Type component;

        GenericArray(Type component) { this.component = component; }

        public Type getGenericComponentType() { return component; }
        public int hashCode() { return component.hashCode(); }
        public String toString() { return component.getTypeName() + "[]"; }

        public boolean equals(Object other) {
            return other instanceof GenericArrayType that && component.equals(that.getGenericComponentType());
        }
    }

    static final class Wildcard implements WildcardType {
        private final Type upper;
        private final Type lower;

        Wildcard(Type upper, Type lower) {
            this.upper = upper;
            this.lower = lower;
        }

        public Type[] getUpperBounds() { return new Type[] {upper}; }
        public Type[] getLowerBounds() { return lower == null ? new Type[0] : new Type[] {lower}; }
        public int hashCode() { return Arrays.hashCode(getLowerBounds()) ^ Arrays.hashCode(getUpperBounds()); }

        public boolean equals(Object other) {
            return other instanceof WildcardType that && Arrays.equals(getUpperBounds(), that.getUpperBounds())
                    && Arrays.equals(getLowerBounds(), that.getLowerBounds());
        }

        public String toString() {
            if (lower != null) return "? super " + lower.getTypeName();
            return upper == Object.class ? "?" : "? extends " + upper.getTypeName();
        }
    }

    /** A declaration of a type variable, or a use. A use finds its declaration late, since bounds can be cyclic. */
    static final class Variable implements TypeVariable<GenericDeclaration> {
        private final String name;
        private final GenericDeclaration scope;
        /** Null in a use. */
        private final Type[] bounds;

        Variable(String name, GenericDeclaration scope, Type[] bounds) {
            this.name = name;
            this.scope = scope;
            this.bounds = bounds;
        }

        private Variable declared() {
            if (bounds != null) return this;
            for (GenericDeclaration outer = scope; outer != null; outer = enclosing(outer)) {
                for (TypeVariable<?> variable : outer.getTypeParameters()) {
                    if (variable.getName().equals(name)) return (Variable) variable;
                }
            }
            throw new TypeNotPresentException(name, null);
        }

        private static GenericDeclaration enclosing(GenericDeclaration inner) {
            if (!(inner instanceof Class<?> type)) return ((Executable) inner).getDeclaringClass();
            if (type.getEnclosingMethod() != null) return type.getEnclosingMethod();
            return type.getEnclosingConstructor() != null ? type.getEnclosingConstructor() : type.getEnclosingClass();
        }

        public String getName() { return name; }
        public Type[] getBounds() { return declared().bounds.clone(); }
        public GenericDeclaration getGenericDeclaration() { return declared().scope; }
        public int hashCode() { return getGenericDeclaration().hashCode() ^ name.hashCode(); }
        public String toString() { return name; }

        public boolean equals(Object other) {
            return other instanceof Variable that && name.equals(that.name)
                    && getGenericDeclaration().equals(that.getGenericDeclaration());
        }
    }
}
