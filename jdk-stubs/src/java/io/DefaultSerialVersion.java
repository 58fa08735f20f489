package java.io;

import cortado.internal.Natives;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.function.Function;

/** The version of a class that declares none: a digest of its shape (Java Object Serialization Specification, 4.6). */
final class DefaultSerialVersion {
    private static final int CLASS_FLAGS = Modifier.PUBLIC | Modifier.FINAL | Modifier.INTERFACE | Modifier.ABSTRACT;

    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final DataOutputStream out = new DataOutputStream(bytes);

    private DefaultSerialVersion() {}

    static long of(Class<?> type) {
        DefaultSerialVersion shape = new DefaultSerialVersion();
        try {
            shape.describe(type);
        } catch (IOException e) {
            throw new InternalError(e);
        }
        byte[] digest = Natives.digest("SHA-1", shape.bytes.toByteArray());
        long version = 0;
        for (int i = Long.BYTES - 1; i >= 0; i--) version = version << 8 | digest[i] & 0xFF;
        return version;
    }

    private void describe(Class<?> type) throws IOException {
        int flags = type.getModifiers() & CLASS_FLAGS;
        if (type.isInterface() && type.getDeclaredMethods().length == 0) flags &= ~Modifier.ABSTRACT;
        out.writeUTF(type.getName());
        out.writeInt(flags);
        if (type.isArray()) return;
        for (Class<?> implemented : sorted(type.getInterfaces(), Class::getName)) out.writeUTF(implemented.getName());
        for (Field field : sorted(type.getDeclaredFields(), Field::getName)) {
            int modifiers = field.getModifiers() & Modifier.fieldModifiers();
            if (Modifier.isPrivate(modifiers) && (modifiers & (Modifier.STATIC | Modifier.TRANSIENT)) != 0) continue;
            member(field.getName(), modifiers, field.getType().descriptorString());
        }
        if (ObjectStreamClass.hasStaticInitializer(type)) member("<clinit>", Modifier.STATIC, "()V");
        describe(type.getDeclaredConstructors());
        describe(type.getDeclaredMethods());
    }

    private void describe(Executable[] methods) throws IOException {
        for (Executable method : sorted(methods, each -> each.getName() + " " + descriptor(each))) {
            int modifiers = method.getModifiers() & Modifier.methodModifiers();
            String name = method instanceof Method ? method.getName() : "<init>";
            if (!Modifier.isPrivate(modifiers)) member(name, modifiers, descriptor(method).replace('/', '.'));
        }
    }

    private void member(String name, int modifiers, String descriptor) throws IOException {
        out.writeUTF(name);
        out.writeInt(modifiers);
        out.writeUTF(descriptor);
    }

    private static String descriptor(Executable executable) {
        StringBuilder text = new StringBuilder("(");
        for (Class<?> parameter : executable.getParameterTypes()) text.append(parameter.descriptorString());
        return text + ")" + (executable instanceof Method method ? method.getReturnType().descriptorString() : "V");
    }

    private static <T> T[] sorted(T[] items, Function<T, String> key) {
        Arrays.sort(items, Comparator.comparing(key));
        return items;
    }
}
