import java.io.ObjectStreamClass;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.FieldModel;
import java.lang.classfile.MethodModel;
import java.lang.classfile.attribute.ConstantValueAttribute;
import java.lang.invoke.MethodType;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Prints what the embedded library offers or counts on that the running JDK has not. */
public class CompareWithJdk {
    private static final int VISIBLE = Modifier.PUBLIC | Modifier.PROTECTED;

    public static void main(String[] args) throws Exception {
        try (ZipFile archive = new ZipFile(args[0])) {
            for (ZipEntry entry : archive.stream().toList()) {
                if (entry.getName().startsWith("cortado/")) continue;
                compare(ClassFile.of().parse(archive.getInputStream(entry).readAllBytes()));
            }
        }
    }

    private static void compare(ClassModel stub) {
        String name = stub.thisClass().asInternalName().replace('/', '.');
        boolean isApi = name.startsWith("java.") && Modifier.isPublic(stub.flags().flagsMask());
        Class<?> real = null;
        Set<String> members = new HashSet<>();
        try {
            real = Class.forName(name, false, ClassLoader.getPlatformClassLoader());
            collect(real, true, members);
            // A JDK has these natives in a subclass for each system.
            if (name.equals("java.io.FileSystem")) collect(Class.forName("java.io.UnixFileSystem"), false, members);
        } catch (ClassNotFoundException e) {
            if (isApi) System.out.println("no class " + name);
        }
        for (MethodModel method : stub.methods()) {
            int flags = method.flags().flagsMask();
            String key = key(flags, method.methodName().stringValue(), method.methodType().stringValue());
            boolean matters = isApi && (flags & VISIBLE) != 0 && (flags & ClassFile.ACC_SYNTHETIC) == 0;
            if ((matters || Modifier.isNative(flags)) && !members.contains(key)) System.out.println(name + ": " + key);
        }
        for (FieldModel field : stub.fields()) {
            int flags = field.flags().flagsMask();
            String key = key(flags, field.fieldName().stringValue(), field.fieldType().stringValue());
            if (isApi && (flags & VISIBLE) != 0 && !members.contains(key)) System.out.println(name + ": " + key);
            if (real != null && field.fieldName().equalsString("serialVersionUID")) compareVersion(real, field);
        }
    }

    private static void compareVersion(Class<?> real, FieldModel field) {
        Long version = ObjectStreamClass.lookupAny(real).getSerialVersionUID();
        for (var attribute : field.attributes()) {
            if (attribute instanceof ConstantValueAttribute value && !value.constant().constantValue().equals(version)) {
                System.out.println(real.getName() + ": serialVersionUID is " + version);
            }
        }
    }

    private static void collect(Class<?> type, boolean withConstructors, Set<String> members) {
        for (Field field : type.getDeclaredFields()) {
            members.add(key(field.getModifiers(), field.getName(), field.getType().descriptorString()));
        }
        for (Method method : type.getDeclaredMethods()) members.add(key(method, method.getName(), method.getReturnType()));
        if (withConstructors) {
            for (Executable constructor : type.getDeclaredConstructors()) members.add(key(constructor, "<init>", void.class));
        }
        if (type.getSuperclass() != null) collect(type.getSuperclass(), false, members);
        for (Class<?> implemented : type.getInterfaces()) collect(implemented, false, members);
    }

    private static String key(Executable method, String name, Class<?> result) {
        return key(method.getModifiers(), name, MethodType.methodType(result, method.getParameterTypes()).descriptorString());
    }

    private static String key(int flags, String name, String descriptor) {
        return (Modifier.isStatic(flags) ? "static " : "") + name + " " + descriptor;
    }
}
