package java.lang.reflect;

import cortado.internal.Primitives;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes a proxy's class file. It has version 49, which needs no stack maps. */
final class ProxyGenerator {
    /** The static field that holds the Method objects to pass to the handler. */
    static final String METHODS = "methods";

    private static final String PROXY = "java/lang/reflect/Proxy";
    private static final String HANDLER = "java/lang/reflect/InvocationHandler";
    private static final String METHODS_TYPE = "[Ljava/lang/reflect/Method;";
    private static final String UNDECLARED = "java/lang/reflect/UndeclaredThrowableException";
    private static final int MAX_STACK = 8;

    // Constant pool tags (JVMS 4.4)
    private static final int UTF8 = 1, CLASS = 7, FIELD = 9, METHOD = 10, INTERFACE_METHOD = 11, NAME_AND_TYPE = 12;

    // Opcodes (JVMS 6.5). The loads and returns of the other types follow ILOAD and IRETURN in the order of KINDS.
    private static final int ACONST_NULL = 1, SIPUSH = 17, ILOAD = 21, ALOAD_0 = 42, ALOAD_1 = 43, AALOAD = 50;
    private static final int AASTORE = 83, DUP = 89, DUP_X1 = 90, SWAP = 95, IRETURN = 172, RETURN = 177;
    private static final int GETSTATIC = 178, GETFIELD = 180, INVOKEVIRTUAL = 182, INVOKESPECIAL = 183;
    private static final int INVOKESTATIC = 184, INVOKEINTERFACE = 185, NEW = 187, ANEWARRAY = 189, ATHROW = 191;
    private static final int CHECKCAST = 192;
    private static final String KINDS = "IJFDL";

    private final String name;
    private final Class<?>[] interfaces;
    /** By name and descriptor: all the declarations of one method. The handler sees the first. */
    private final Map<String, List<Method>> declarations = new LinkedHashMap<>();

    private final Map<String, Integer> constants = new HashMap<>();
    private final Output pool = new Output();
    private final Output body = new Output();

    private static final class Output extends DataOutputStream {
        Output() { super(new ByteArrayOutputStream()); }

        void u2(int... values) throws IOException {
            for (int value : values) writeShort(value);
        }

        void op(int opcode, int operand) throws IOException {
            write(opcode);
            writeShort(operand);
        }

        byte[] bytes() { return ((ByteArrayOutputStream) out).toByteArray(); }
    }

    ProxyGenerator(String name, Class<?>[] interfaces) throws NoSuchMethodException {
        this.name = name.replace('.', '/');
        this.interfaces = interfaces;
        add(Object.class.getDeclaredMethod("hashCode"));
        add(Object.class.getDeclaredMethod("equals", Object.class));
        add(Object.class.getDeclaredMethod("toString"));
        for (Class<?> type : interfaces) {
            for (Method method : type.getMethods()) {
                if (!Modifier.isStatic(method.getModifiers())) add(method);
            }
        }
    }

    private void add(Method method) {
        String key = method.getName() + descriptor(method);
        declarations.putIfAbsent(key, new ArrayList<>());
        declarations.get(key).add(method);
    }

    Method[] methods() {
        List<Method> first = new ArrayList<>();
        for (List<Method> all : declarations.values()) first.add(all.get(0));
        return first.toArray(new Method[0]);
    }

    byte[] generate() throws IOException {
        body.u2(Modifier.PUBLIC | Modifier.FINAL, type(name), type(PROXY), interfaces.length);
        for (Class<?> type : interfaces) body.u2(type(type));
        body.u2(1, Modifier.PRIVATE | Modifier.STATIC, utf8(METHODS), utf8(METHODS_TYPE), 0);
        body.u2(1 + declarations.size());
        constructor();
        int index = 0;
        for (List<Method> all : declarations.values()) forwarder(all, index++);
        body.u2(0);

        Output file = new Output();
        file.u2(0xCAFE, 0xBABE, 0, 49, constants.size() + 1);
        file.write(pool.bytes());
        file.write(body.bytes());
        return file.bytes();
    }

    private void constructor() throws IOException {
        String descriptor = "(L" + HANDLER + ";)V";
        Output code = new Output();
        code.write(ALOAD_0);
        code.write(ALOAD_1);
        code.op(INVOKESPECIAL, member(METHOD, PROXY, "<init>", descriptor));
        code.write(RETURN);
        method(Modifier.PUBLIC, "<init>", descriptor, 2, code, new Output());
    }

    /** `return (Result) h.invoke(this, methods[index], new Object[] {arguments})` */
    private void forwarder(List<Method> all, int index) throws IOException {
        Method method = all.get(0);
        Output code = new Output();
        code.write(ALOAD_0);
        code.op(GETFIELD, member(FIELD, PROXY, "h", "L" + HANDLER + ";"));
        code.write(ALOAD_0);
        code.op(GETSTATIC, member(FIELD, name, METHODS, METHODS_TYPE));
        code.op(SIPUSH, index);
        code.write(AALOAD);
        int locals = packArguments(code, method.getParameterTypes());
        String invoke = "(Ljava/lang/Object;Ljava/lang/reflect/Method;[Ljava/lang/Object;)Ljava/lang/Object;";
        code.op(INVOKEINTERFACE, member(INTERFACE_METHOD, HANDLER, "invoke", invoke));
        code.u2(4 << 8);
        returnResult(code, method.getReturnType());

        // What the method may throw is thrown again; anything else is wrapped.
        int end = code.size();
        Output handlers = new Output();
        for (Class<?> type : permittedExceptions(all)) handlers.u2(0, end, end, type(type));
        handlers.u2(0, end, end + 1, type(Throwable.class));
        code.write(ATHROW);
        code.op(NEW, type(UNDECLARED));
        code.write(DUP_X1);
        code.write(SWAP);
        code.op(INVOKESPECIAL, member(METHOD, UNDECLARED, "<init>", "(Ljava/lang/Throwable;)V"));
        code.write(ATHROW);
        method(Modifier.PUBLIC | Modifier.FINAL, method.getName(), descriptor(method), locals, code, handlers);
    }

    /** Returns the number of local variables. */
    private int packArguments(Output code, Class<?>[] parameters) throws IOException {
        if (parameters.length == 0) {
            code.write(ACONST_NULL);
            return 1;
        }
        code.op(SIPUSH, parameters.length);
        code.op(ANEWARRAY, type(Object.class));
        int slot = 1;
        for (int i = 0; i < parameters.length; i++) {
            Class<?> type = parameters[i];
            code.write(DUP);
            code.op(SIPUSH, i);
            code.write(ILOAD + kind(type));
            code.write(slot);
            if (type.isPrimitive()) {
                String box = internalName(Primitives.wrap(type));
                code.op(INVOKESTATIC, member(METHOD, box, "valueOf", "(" + type.descriptorString() + ")L" + box + ";"));
            }
            code.write(AASTORE);
            slot += type == long.class || type == double.class ? 2 : 1;
        }
        return slot;
    }

    private void returnResult(Output code, Class<?> type) throws IOException {
        if (type == void.class) {
            code.write(RETURN);
            return;
        }
        String box = internalName(Primitives.wrap(type));
        code.op(CHECKCAST, type(box));
        if (type.isPrimitive()) {
            code.op(INVOKEVIRTUAL, member(METHOD, box, type + "Value", "()" + type.descriptorString()));
        }
        code.write(IRETURN + kind(type));
    }

    /** The unchecked exceptions, and the checked ones that every declaration allows. */
    private static List<Class<?>> permittedExceptions(List<Method> all) {
        List<Class<?>> permitted = new ArrayList<>();
        for (Method method : all) Collections.addAll(permitted, method.getExceptionTypes());
        for (Iterator<Class<?>> types = permitted.iterator(); types.hasNext(); ) {
            if (!allDeclare(all, types.next())) types.remove();
        }
        permitted.add(RuntimeException.class);
        permitted.add(Error.class);
        return permitted;
    }

    private static boolean allDeclare(List<Method> all, Class<?> exception) {
        for (Method method : all) {
            boolean declared = false;
            for (Class<?> type : method.getExceptionTypes()) declared |= type.isAssignableFrom(exception);
            if (!declared) return false;
        }
        return true;
    }

    private void method(int flags, String method, String descriptor, int locals, Output code, Output handlers)
            throws IOException {
        body.u2(flags, utf8(method), utf8(descriptor), 1, utf8("Code"));
        body.writeInt(12 + code.size() + handlers.size());
        body.u2(MAX_STACK, locals);
        body.writeInt(code.size());
        body.write(code.bytes());
        body.u2(handlers.size() / 8);
        body.write(handlers.bytes());
        body.u2(0);
    }

    private static int kind(Class<?> type) { return Math.max(KINDS.indexOf(Primitives.code(type)), 0); }
    private static String internalName(Class<?> type) { return type.getName().replace('.', '/'); }

    private static String descriptor(Method method) {
        return MethodType.methodType(method.getReturnType(), method.getParameterTypes()).toMethodDescriptorString();
    }

    private int type(Class<?> type) throws IOException { return type(internalName(type)); }
    private int type(String internalName) throws IOException { return constant(CLASS, utf8(internalName)); }

    private int member(int tag, String owner, String member, String descriptor) throws IOException {
        return constant(tag, type(owner), constant(NAME_AND_TYPE, utf8(member), utf8(descriptor)));
    }

    private int utf8(String text) throws IOException {
        String key = UTF8 + " " + text;
        if (constants.putIfAbsent(key, constants.size() + 1) == null) {
            pool.write(UTF8);
            pool.writeUTF(text);
        }
        return constants.get(key);
    }

    private int constant(int tag, int... references) throws IOException {
        String key = tag + Arrays.toString(references);
        if (constants.putIfAbsent(key, constants.size() + 1) == null) {
            pool.write(tag);
            pool.u2(references);
        }
        return constants.get(key);
    }
}
