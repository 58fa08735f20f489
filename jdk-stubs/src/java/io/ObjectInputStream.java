package java.io;

import cortado.internal.Primitives;
import cortado.internal.SerializableOnJdk;
import cortado.internal.Unsupported;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Proxy;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jdk.internal.misc.VM;

/** Reads graphs of objects (Java Object Serialization Specification, 3 and 6). */
public class ObjectInputStream extends InputStream implements ObjectInput, ObjectStreamConstants {
    /** Holds the place of an object that may not be referred to again. */
    private static final Object UNSHARED = new Object();

    private final BlockInput blocks;
    private final DataInputStream raw;
    private DataInputStream data;
    private final List<Object> handles = new ArrayList<>();
    private boolean resolving;
    /** The first class that was not found. The rest of the graph is still read, so that the stream stays usable. */
    private ClassNotFoundException missing;
    private int depth;

    /** The object and class whose `readObject` is running. */
    private Object currentObject;
    private ObjectStreamClass currentClass;
    /** Set once a class that wrote only its fields has read them: what follows is not its own. */
    private boolean exhausted;

    public ObjectInputStream(InputStream in) throws IOException {
        blocks = new BlockInput(Objects.requireNonNull(in), handles::clear);
        data = raw = blocks.raw;
        readStreamHeader();
        data = new DataInputStream(blocks);
    }

    protected void readStreamHeader() throws IOException {
        int header = raw.readInt();
        if (header != (STREAM_MAGIC << 16 | STREAM_VERSION)) {
            throw new StreamCorruptedException(String.format("invalid stream header: %08X", header));
        }
    }

    protected Class<?> resolveClass(ObjectStreamClass description) throws IOException, ClassNotFoundException {
        Class<?> primitive = Primitives.forName(description.name);
        return primitive != null ? primitive : Class.forName(description.name, false, VM.latestUserDefinedLoader());
    }

    protected Class<?> resolveProxyClass(String[] names) throws IOException, ClassNotFoundException {
        ClassLoader loader = VM.latestUserDefinedLoader();
        Class<?>[] interfaces = new Class<?>[names.length];
        for (int i = 0; i < names.length; i++) interfaces[i] = Class.forName(names[i], false, loader);
        return Proxy.getProxyClass(loader, interfaces);
    }

    protected Object resolveObject(Object object) throws IOException { return object; }

    protected boolean enableResolveObject(boolean enable) {
        boolean before = resolving;
        resolving = enable;
        return before;
    }

    public final Object readObject() throws IOException, ClassNotFoundException { return readTop(false); }
    public Object readUnshared() throws IOException, ClassNotFoundException { return readTop(true); }

    private Object readTop(boolean unshared) throws IOException, ClassNotFoundException {
        if (exhausted) throw new OptionalDataException(0);
        if (blocks.hasData() || blocks.peek() == TC_ENDBLOCKDATA) throw new OptionalDataException(blocks.remaining);
        if (depth++ == 0) missing = null;
        try {
            Object object = readValue(unshared);
            if (missing != null && depth == 1) throw missing;
            return object;
        } finally {
            depth--;
        }
    }

    private int assignHandle(Object object) {
        handles.add(object);
        return handles.size() - 1;
    }

    private Object readValue(boolean unshared) throws IOException, ClassNotFoundException {
        blocks.peek();
        int code = raw.readUnsignedByte();
        switch (code) {
            case TC_NULL: return null;
            case TC_REFERENCE: return readReference();
            case TC_CLASSDESC, TC_PROXYCLASSDESC: return readNewDescription(code == TC_PROXYCLASSDESC);
            case TC_STRING: return finish(assignHandle(raw.readUTF()), unshared);
            case TC_LONGSTRING: return finish(assignHandle(ModifiedUtf8.decode(readBytes(raw.readLong()))), unshared);
            case TC_CLASS: return finish(assignHandle(readUsedDescription().type), unshared);
            case TC_ENUM: return finish(readEnum(readUsedDescription()), unshared);
            case TC_ARRAY: return finish(readArray(readUsedDescription()), unshared);
            case TC_OBJECT: return finish(readInstance(readUsedDescription()), unshared);
            case TC_EXCEPTION:
                handles.clear();
                Exception cause = read(Exception.class);
                handles.clear();
                throw new WriteAbortedException("writing aborted", cause);
            default: throw new StreamCorruptedException(String.format("invalid type code: %02X", code));
        }
    }

    private Object finish(int handle, boolean unshared) throws IOException {
        Object object = resolving && missing == null ? resolveObject(handles.get(handle)) : handles.get(handle);
        handles.set(handle, unshared ? UNSHARED : object);
        return object;
    }

    /** Reads something that the protocol itself needs. */
    private <T> T read(Class<T> expected) throws IOException, ClassNotFoundException {
        boolean wasResolving = resolving;
        resolving = false;
        Object value = readValue(false);
        resolving = wasResolving;
        if (value != null && !expected.isInstance(value)) {
            throw new StreamCorruptedException("expected a " + expected.getName());
        }
        return expected.cast(value);
    }

    private Object readReference() throws IOException {
        int handle = raw.readInt() - baseWireHandle;
        if (handle < 0 || handle >= handles.size()) {
            throw new StreamCorruptedException(String.format("invalid handle value: %08X", handle + baseWireHandle));
        }
        if (handles.get(handle) == UNSHARED) {
            throw new InvalidObjectException("cannot read back reference to unshared object");
        }
        return handles.get(handle);
    }

    private byte[] readBytes(long length) throws IOException {
        if (length < 0 || length > Integer.MAX_VALUE) throw new StreamCorruptedException("invalid length: " + length);
        byte[] bytes = raw.readNBytes((int) length);
        if (bytes.length < length) throw new EOFException();
        return bytes;
    }

    // Class descriptions

    private ObjectStreamClass readUsedDescription() throws IOException, ClassNotFoundException {
        ObjectStreamClass description = readFinishedDescription();
        if (description == null) throw new InvalidClassException("null class");
        if (missing == null) missing = description.missing;
        return description;
    }

    /** Refusing one that is still being read keeps a class from being its own superclass. */
    private ObjectStreamClass readFinishedDescription() throws IOException, ClassNotFoundException {
        ObjectStreamClass description = read(ObjectStreamClass.class);
        if (description != null && description.local == null) {
            throw new InvalidClassException("Class descriptor should be initialized");
        }
        return description;
    }

    private ObjectStreamClass readNewDescription(boolean proxy) throws IOException, ClassNotFoundException {
        ObjectStreamClass description = new ObjectStreamClass();
        assignHandle(description);
        List<String> interfaces = new ArrayList<>();
        if (proxy) {
            description.flags = SC_SERIALIZABLE;
            for (int count = raw.readInt(); count > 0; count--) interfaces.add(raw.readUTF());
        } else {
            description.name = raw.readUTF();
            description.uid = raw.readLong();
            description.flags = raw.readUnsignedByte();
            description.fields = new ObjectStreamField[raw.readUnsignedShort()];
            for (int i = 0; i < description.fields.length; i++) description.fields[i] = readField(description.name);
        }
        try {
            description.type = proxy ? resolveProxyClass(interfaces.toArray(new String[0])) : resolveClass(description);
        } catch (ClassNotFoundException e) {
            description.missing = e;
        }
        skipCustomData();
        description.parent = readFinishedDescription();
        description.local =
                description.type == null ? new ObjectStreamClass() : ObjectStreamClass.lookupAny(description.type);
        if (description.type != null && !proxy) checkCompatible(description, description.local);
        return description;
    }

    private ObjectStreamField readField(String className) throws IOException, ClassNotFoundException {
        char code = (char) raw.readUnsignedByte();
        String name = raw.readUTF();
        boolean reference = code == 'L' || code == '[';
        String descriptor = reference ? read(String.class) : String.valueOf(code);
        Class<?> type = reference ? Object.class : Primitives.forCode(code);
        if (type == null || type == void.class || descriptor == null || descriptor.indexOf(code) != 0) {
            throw new InvalidClassException(className, "invalid descriptor for field " + name);
        }
        return new ObjectStreamField(name, type, descriptor);
    }

    private static void checkCompatible(ObjectStreamClass written, ObjectStreamClass local)
            throws InvalidClassException {
        if (SerializableOnJdk.class.isAssignableFrom(local.type)) {
            throw Unsupported.feature("Deserializing a " + local.name);
        }
        if (written.flags == 0 || local.flags == 0 || local.type.isArray() || local.type.isRecord()) return;
        if (written.has(SC_ENUM) != local.has(SC_ENUM)) {
            String kinds = written.has(SC_ENUM) ? "enum descriptor to a non-enum" : "non-enum descriptor to an enum";
            throw new InvalidClassException("cannot bind " + kinds + " class");
        }
        if (written.uid != local.getSerialVersionUID()) {
            throw new InvalidClassException(local.name, "local class incompatible: stream classdesc serialVersionUID = "
                    + written.uid + ", local class serialVersionUID = " + local.getSerialVersionUID());
        }
        if (written.has(SC_EXTERNALIZABLE) != local.has(SC_EXTERNALIZABLE)) {
            throw new InvalidClassException(local.name, "Serializable incompatible with Externalizable");
        }
        for (ObjectStreamField field : written.fields) {
            ObjectStreamField own = local.getField(field.getName());
            if (own != null && (own.isPrimitive() || field.isPrimitive()) && own.getType() != field.getType()) {
                throw new InvalidClassException(local.name, "incompatible types for field " + own.getName());
            }
        }
    }

    // Objects. Each of these methods returns a handle.

    private int readEnum(ObjectStreamClass description) throws IOException, ClassNotFoundException {
        int handle = assignHandle(null);
        String name = read(String.class);
        if (description.type == null) return handle;
        if (!description.type.isEnum()) throw new InvalidClassException("non-enum class: " + description);
        for (Object constant : description.type.getEnumConstants()) {
            if (((Enum<?>) constant).name().equals(name)) handles.set(handle, constant);
        }
        if (handles.get(handle) == null) {
            throw new InvalidObjectException("enum constant " + name + " does not exist in " + description.type);
        }
        return handle;
    }

    private int readArray(ObjectStreamClass description) throws IOException, ClassNotFoundException {
        int length = raw.readInt();
        if (length < 0) throw new StreamCorruptedException("Array length is negative");
        Class<?> component = description.type == null ? Object.class : description.type.getComponentType();
        if (component == null) throw new InvalidClassException(description.name, "not an array class");
        if (component == byte.class) return assignHandle(readBytes(length));
        Object array = Array.newInstance(component, length);
        int handle = assignHandle(array);
        char code = Primitives.code(component);
        for (int i = 0; i < length; i++) Array.set(array, i, readTyped(code));
        return handle;
    }

    private Object readTyped(char code) throws IOException, ClassNotFoundException {
        return switch (code) {
            case 'Z' -> raw.readBoolean();
            case 'B' -> raw.readByte();
            case 'C' -> raw.readChar();
            case 'S' -> raw.readShort();
            case 'I' -> raw.readInt();
            case 'J' -> raw.readLong();
            case 'F' -> raw.readFloat();
            case 'D' -> raw.readDouble();
            default -> readValue(false);
        };
    }

    private int readInstance(ObjectStreamClass description) throws IOException, ClassNotFoundException {
        ObjectStreamClass local = description.local;
        Class<?> type = description.type;
        if (type == String.class || type == Class.class) throw new InvalidClassException("invalid class descriptor");
        if (type != null && (local.flags == 0 || local.has(SC_ENUM) || type.isArray())) {
            throw new InvalidClassException(local.name, "class invalid for deserialization");
        }
        Object object = type == null || type.isRecord() ? null : local.instantiate();
        int handle = assignHandle(object);
        if (description.has(SC_EXTERNALIZABLE)) {
            if (object != null) ((Externalizable) object).readExternal(this);
            skipCustomData();
        } else if (type != null && type.isRecord()) {
            object = construct(type, readValues(description));
        } else {
            readState(object, description);
        }
        if (local.readResolve != null && missing == null) object = ObjectStreamClass.call(local.readResolve, object);
        handles.set(handle, object);
        return handle;
    }

    private Object construct(Class<?> record, Map<String, Object> values) throws IOException {
        if (missing != null) return null;
        RecordComponent[] components = record.getRecordComponents();
        Class<?>[] types = new Class<?>[components.length];
        Object[] arguments = new Object[components.length];
        for (int i = 0; i < types.length; i++) {
            types[i] = components[i].getType();
            arguments[i] = values.getOrDefault(components[i].getName(), Primitives.zero(types[i]));
        }
        try {
            Constructor<?> canonical = record.getDeclaredConstructor(types);
            canonical.setAccessible(true);
            return canonical.newInstance(arguments);
        } catch (ReflectiveOperationException | IllegalArgumentException e) {
            Throwable cause = e.getCause() != null ? e.getCause() : e;
            throw new InvalidObjectException(cause.getMessage(), cause);
        }
    }

    private void readState(Object object, ObjectStreamClass description) throws IOException, ClassNotFoundException {
        List<ObjectStreamClass> written = description.lineage();
        for (ObjectStreamClass own : description.local.lineage()) {
            boolean absent = own.readObjectNoData != null;
            for (ObjectStreamClass each : written) absent &= each.type != own.type;
            if (absent) ObjectStreamClass.call(own.readObjectNoData, object);
        }
        for (ObjectStreamClass each : written) {
            // The writer's class may have had a superclass that the local one has not.
            if (each.type == null || !each.type.isInstance(object)) readValues(each);
            else if (each.local.readObject == null) readFieldsOf(object, each);
            else readCustom(object, each);
            if (each.has(SC_WRITE_METHOD)) skipCustomData();
        }
    }

    private void readCustom(Object object, ObjectStreamClass description) {
        Object outerObject = currentObject;
        ObjectStreamClass outerClass = currentClass;
        currentObject = object;
        currentClass = description;
        try {
            ObjectStreamClass.call(description.local.readObject, object, this);
        } finally {
            currentObject = outerObject;
            currentClass = outerClass;
            exhausted = false;
        }
    }

    private Map<String, Object> readValues(ObjectStreamClass description) throws IOException, ClassNotFoundException {
        Map<String, Object> values = new HashMap<>();
        for (ObjectStreamField field : description.fields) values.put(field.getName(), readTyped(field.getTypeCode()));
        return values;
    }

    /** Sets each field as soon as it is read, for the sake of objects further on that refer back to this one. */
    private void readFieldsOf(Object object, ObjectStreamClass description) throws IOException, ClassNotFoundException {
        for (ObjectStreamField field : description.fields) {
            ObjectStreamField own = description.local.getField(field.getName());
            if (own == null || own.access == null) {
                skipTyped(field.getTypeCode());
                continue;
            }
            Object value = readTyped(field.getTypeCode());
            if (value != null && !own.isPrimitive() && !own.getType().isInstance(value)) {
                if (missing != null) continue;
                throw new ClassCastException("cannot assign instance of " + value.getClass().getName() + " to field "
                        + description.name + "." + own.getName() + " of type " + own.getType().getName()
                        + " in instance of " + object.getClass().getName());
            }
            own.access.set(object, value);
        }
    }

    private void skipCustomData() throws IOException, ClassNotFoundException {
        while (true) {
            while (blocks.hasData()) blocks.skip(blocks.remaining);
            if (blocks.peek() == TC_ENDBLOCKDATA) break;
            skipTyped('L');
        }
        raw.read();
    }

    /** A value that nothing takes may be of a class that is missing. */
    private void skipTyped(char code) throws IOException, ClassNotFoundException {
        ClassNotFoundException before = missing;
        readTyped(code);
        missing = before;
    }

    private ObjectStreamClass activeClass() throws NotActiveException {
        if (currentClass == null) throw new NotActiveException("not in call to readObject");
        return currentClass;
    }

    public void defaultReadObject() throws IOException, ClassNotFoundException {
        readFieldsOf(currentObject, activeClass());
        exhausted = !currentClass.has(SC_WRITE_METHOD);
    }

    public GetField readFields() throws IOException, ClassNotFoundException {
        ObjectStreamClass description = activeClass();
        Map<String, Object> values = readValues(description);
        exhausted = !description.has(SC_WRITE_METHOD);
        return new GetField() {
            public ObjectStreamClass getObjectStreamClass() { return description; }
            public Object get(String name, Object fallback) { return defaulted(name) ? fallback : values.get(name); }

            public boolean defaulted(String name) {
                if (values.containsKey(name)) return false;
                if (description.local.getField(name) == null) {
                    throw new IllegalArgumentException("no such field " + name);
                }
                return true;
            }
        };
    }

    /** The values of the serializable fields, asked for by name. */
    public abstract static class GetField {
        public GetField() {}

        public abstract ObjectStreamClass getObjectStreamClass();
        public abstract boolean defaulted(String name) throws IOException;
        public abstract Object get(String name, Object fallback) throws IOException;

        public boolean get(String name, boolean fallback) throws IOException {
            return (Boolean) get(name, (Object) fallback);
        }

        public byte get(String name, byte fallback) throws IOException { return (Byte) get(name, (Object) fallback); }

        public char get(String name, char fallback) throws IOException {
            return (Character) get(name, (Object) fallback);
        }

        public short get(String name, short fallback) throws IOException {
            return (Short) get(name, (Object) fallback);
        }

        public int get(String name, int fallback) throws IOException { return (Integer) get(name, (Object) fallback); }
        public long get(String name, long fallback) throws IOException { return (Long) get(name, (Object) fallback); }

        public float get(String name, float fallback) throws IOException {
            return (Float) get(name, (Object) fallback);
        }

        public double get(String name, double fallback) throws IOException {
            return (Double) get(name, (Object) fallback);
        }
    }

    // Primitive data

    public int read() throws IOException { return data.read(); }

    public int read(byte[] bytes, int offset, int length) throws IOException {
        return data.read(bytes, offset, length);
    }

    public int available() throws IOException { return data.available(); }
    public void close() throws IOException { data.close(); }
    public void readFully(byte[] bytes) throws IOException { data.readFully(bytes); }

    public void readFully(byte[] bytes, int offset, int length) throws IOException {
        data.readFully(bytes, offset, length);
    }

    public int skipBytes(int count) throws IOException { return data.skipBytes(count); }
    public boolean readBoolean() throws IOException { return data.readBoolean(); }
    public byte readByte() throws IOException { return data.readByte(); }
    public int readUnsignedByte() throws IOException { return data.readUnsignedByte(); }
    public short readShort() throws IOException { return data.readShort(); }
    public int readUnsignedShort() throws IOException { return data.readUnsignedShort(); }
    public char readChar() throws IOException { return data.readChar(); }
    public int readInt() throws IOException { return data.readInt(); }
    public long readLong() throws IOException { return data.readLong(); }
    public float readFloat() throws IOException { return data.readFloat(); }
    public double readDouble() throws IOException { return data.readDouble(); }
    public String readLine() throws IOException { return data.readLine(); }
    public String readUTF() throws IOException { return data.readUTF(); }
}
