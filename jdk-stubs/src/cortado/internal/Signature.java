package cortado.internal;

import java.lang.reflect.Executable;
import java.lang.reflect.GenericDeclaration;
import java.lang.reflect.GenericSignatureFormatError;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** A parsed Signature attribute (JVMS 4.7.9.1). Each `…Or` method falls back on the erased type that it is given. */
public final class Signature {
    private final GenericDeclaration declaration;
    private final String text;
    private int position;

    private final List<GenericTypes.Variable> variables = new ArrayList<>();
    /** A class's superclass and interfaces, or a method's parameters. */
    private final List<Type> types = new ArrayList<>();
    private final List<Type> exceptions = new ArrayList<>();
    private Type result;

    private Signature(GenericDeclaration declaration, String text) {
        this.declaration = declaration;
        this.text = text == null ? "" : text;
        if (skip('<')) {
            while (!skip('>')) variables.add(variable());
        }
    }

    public static Signature ofClass(Class<?> type, String text) {
        Signature signature = new Signature(type, text);
        while (signature.position < signature.text.length()) signature.types.add(signature.type());
        return signature;
    }

    public static Signature ofMethod(Executable method, String text) {
        Signature signature = new Signature(method, text);
        if (!signature.skip('(')) return signature;
        while (!signature.skip(')')) signature.types.add(signature.type());
        signature.result = signature.type();
        while (signature.skip('^')) signature.exceptions.add(signature.type());
        return signature;
    }

    /** Also reads a plain descriptor, of which signatures are a superset. */
    public static Type ofField(Class<?> owner, String text) { return new Signature(owner, text).type(); }

    @SuppressWarnings("unchecked")
    public <D extends GenericDeclaration> TypeVariable<D>[] typeParameters() {
        return (TypeVariable<D>[]) variables.toArray(new TypeVariable<?>[0]);
    }

    public Type superclassOr(Type erased) { return types.isEmpty() ? erased : types.get(0); }

    public Type[] interfacesOr(Type[] erased) {
        return types.isEmpty() ? erased : array(types.subList(1, types.size()));
    }

    public Type[] parametersOr(Type[] erased) { return result == null ? erased : array(types); }
    public Type[] exceptionsOr(Type[] erased) { return exceptions.isEmpty() ? erased : array(exceptions); }
    public Type resultOr(Type erased) { return result == null ? erased : result; }

    /** The type parameters as the source has them, followed by a space; empty if there are none. */
    public String describeTypeParameters() {
        StringJoiner all = new StringJoiner(",", "<", "> ").setEmptyValue("");
        for (GenericTypes.Variable variable : variables) {
            Type[] bounds = variable.getBounds();
            boolean unbounded = bounds.length == 1 && bounds[0] == Object.class;
            all.add(variable.getName() + (unbounded ? "" : " extends " + join(bounds, " & ")));
        }
        return all.toString();
    }

    public static String join(Type[] types, String separator) {
        StringJoiner names = new StringJoiner(separator);
        for (Type type : types) names.add(type.getTypeName());
        return names.toString();
    }

    private static Type[] array(List<Type> types) { return types.toArray(new Type[0]); }

    private boolean skip(char expected) {
        boolean found = position < text.length() && text.charAt(position) == expected;
        if (found) position++;
        return found;
    }

    private char peek() {
        if (position >= text.length()) throw malformed();
        return text.charAt(position);
    }

    private Error malformed() { return new GenericSignatureFormatError("Signature Parse error: " + text); }

    private String identifier() {
        int start = position;
        while (".;<>:".indexOf(peek()) < 0) position++;
        if (position == start) throw malformed();
        return text.substring(start, position);
    }

    private GenericTypes.Variable variable() {
        String name = identifier();
        List<Type> bounds = new ArrayList<>();
        while (skip(':')) {
            if (peek() != ':') bounds.add(type());
        }
        return new GenericTypes.Variable(name, declaration, array(bounds));
    }

    private Type type() {
        if (skip('L')) return classType();
        if (skip('[')) {
            Type component = type();
            return component instanceof Class<?> plain ? plain.arrayType() : new GenericTypes.GenericArray(component);
        }
        Type type = skip('T') ? new GenericTypes.Variable(identifier(), declaration, null) : Primitives.forCode(peek());
        if (type == null) throw malformed();
        position++;
        return type;
    }

    private Type classType() {
        String name = null;
        Type type = null;
        do {
            name = name == null ? identifier().replace('/', '.') : name + "$" + identifier();
            Class<?> raw = load(name);
            List<Type> arguments = new ArrayList<>();
            if (skip('<')) {
                while (!skip('>')) arguments.add(argument());
            }
            boolean plain = arguments.isEmpty() && !(type instanceof ParameterizedType);
            type = plain ? raw : new GenericTypes.Parameterized(
                    raw, type != null ? type : raw.getDeclaringClass(), array(arguments));
        } while (skip('.'));
        if (!skip(';')) throw malformed();
        return type;
    }

    private Type argument() {
        if (skip('*')) return new GenericTypes.Wildcard(Object.class, null);
        if (skip('+')) return new GenericTypes.Wildcard(type(), null);
        return skip('-') ? new GenericTypes.Wildcard(Object.class, type()) : type();
    }

    private Class<?> load(String name) {
        Class<?> owner = declaration instanceof Class<?> type ? type : ((Executable) declaration).getDeclaringClass();
        try {
            return Class.forName(name, false, owner.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new TypeNotPresentException(name, e);
        }
    }
}
