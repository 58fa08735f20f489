package java.io;

import cortado.internal.Primitives;
import cortado.internal.SerializableOnJdk;
import cortado.internal.Unsupported;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;

/** Writes graphs of objects (Java Object Serialization Specification, 2 and 6). */
public class ObjectOutputStream extends OutputStream implements ObjectOutput, ObjectStreamConstants {
    private static final int BLOCK_SIZE = 1024;

    private final OutputStream out;
    /** The protocol's bytes that have not yet gone to `out`. */
    private final ByteArrayOutputStream pending = new ByteArrayOutputStream();
    private final DataOutputStream raw = new DataOutputStream(pending);
    /** The program's own primitive data, which is framed in blocks. */
    private final ByteArrayOutputStream block = new ByteArrayOutputStream();
    private final DataOutputStream data = new DataOutputStream(this);
    private boolean framing;

    private final Map<Object, Integer> handles = new IdentityHashMap<>();
    private final Map<Object, Object> replacements = new IdentityHashMap<>();
    private int handleCount;
    private int depth;
    private boolean replacing;

    /** The object and class whose `writeObject` is running. */
    private Object currentObject;
    private ObjectStreamClass currentClass;
    private PutField currentFields;

    public ObjectOutputStream(OutputStream out) throws IOException {
        this.out = Objects.requireNonNull(out);
        writeStreamHeader();
        drain();
        framing = true;
    }

    protected void writeStreamHeader() throws IOException {
        raw.writeShort(STREAM_MAGIC);
        raw.writeShort(STREAM_VERSION);
    }

    protected void annotateClass(Class<?> type) throws IOException {}
    protected Object replaceObject(Object object) throws IOException { return object; }

    protected boolean enableReplaceObject(boolean enable) {
        boolean before = replacing;
        replacing = enable;
        return before;
    }

    public final void writeObject(Object object) throws IOException { writeTop(object, false); }
    public void writeUnshared(Object object) throws IOException { writeTop(object, true); }

    private void writeTop(Object object, boolean unshared) throws IOException {
        endBlock();
        depth++;
        try {
            writeValue(object, unshared);
        } catch (IOException e) {
            if (depth == 1) {
                forget(TC_EXCEPTION);
                writeValue(e, false);
                forget(0);
            }
            throw e;
        } finally {
            if (--depth == 0) drain();
        }
    }

    public void reset() throws IOException {
        if (depth > 0) throw new IOException("stream active");
        forget(TC_RESET);
    }

    /** Drops all handles, after the code that tells the reader to do so, if there is one. */
    private void forget(int code) throws IOException {
        endBlock();
        if (code != 0) raw.write(code);
        handles.clear();
        replacements.clear();
        handleCount = 0;
    }

    private void assignHandle(Object object, boolean unshared) {
        if (!unshared) handles.put(object, baseWireHandle + handleCount);
        handleCount++;
    }

    /** Writes null, or a reference to something written before. Returns false for anything else. */
    private boolean writeKnown(Object object) throws IOException {
        Integer handle = handles.get(object);
        if (object != null && handle == null) return false;
        raw.write(object == null ? TC_NULL : TC_REFERENCE);
        if (handle != null) raw.writeInt(handle);
        return true;
    }

    private Object replacement(Object original) throws IOException {
        if (original == null || original instanceof Class || handles.containsKey(original)) return original;
        if (replacements.containsKey(original)) return replacements.get(original);
        Object object = original;
        for (Class<?> last = null; object != null && object.getClass() != last; ) {
            last = object.getClass();
            Method hook = object instanceof String ? null : ObjectStreamClass.lookupAny(last).writeReplace;
            if (hook != null) object = ObjectStreamClass.call(hook, object);
        }
        if (replacing) object = replaceObject(object);
        if (object != original) replacements.put(original, object);
        return object;
    }

    private void writeValue(Object original, boolean unshared) throws IOException {
        Object object = replacement(original);
        if ((!unshared || object == null) && writeKnown(object)) return;
        if (object instanceof String text) {
            writeString(text, unshared);
        } else if (object instanceof Class<?> type) {
            begin(TC_CLASS, type, object, unshared);
        } else if (object instanceof Enum<?> constant) {
            begin(TC_ENUM, constant.getDeclaringClass(), object, unshared);
            writeString(constant.name(), false);
        } else if (object.getClass().isArray()) {
            begin(TC_ARRAY, object.getClass(), object, unshared);
            writeElements(object);
        } else if (object instanceof SerializableOnJdk) {
            throw Unsupported.feature("Serializing a " + object.getClass().getName());
        } else if (object instanceof Serializable) {
            begin(TC_OBJECT, object.getClass(), object, unshared);
            writeState(object, ObjectStreamClass.lookupAny(object.getClass()));
        } else {
            throw new NotSerializableException(object.getClass().getName());
        }
        if (pending.size() >= InputStream.BUFFER_SIZE) drain();
    }

    private void begin(int code, Class<?> type, Object object, boolean unshared) throws IOException {
        raw.write(code);
        writeDescription(ObjectStreamClass.lookupAny(type));
        assignHandle(object, unshared);
    }

    private void writeString(String text, boolean unshared) throws IOException {
        assignHandle(text, unshared);
        byte[] bytes = ModifiedUtf8.encode(text);
        raw.write(bytes.length > 0xFFFF ? TC_LONGSTRING : TC_STRING);
        if (bytes.length > 0xFFFF) raw.writeLong(bytes.length);
        else raw.writeShort(bytes.length);
        raw.write(bytes);
    }

    private void writeDescription(ObjectStreamClass description) throws IOException {
        if (writeKnown(description)) return;
        assignHandle(description, false);
        if (Proxy.isProxyClass(description.type)) {
            raw.write(TC_PROXYCLASSDESC);
            raw.writeInt(description.type.getInterfaces().length);
            for (Class<?> implemented : description.type.getInterfaces()) raw.writeUTF(implemented.getName());
        } else {
            raw.write(TC_CLASSDESC);
            raw.writeUTF(description.name);
            raw.writeLong(description.getSerialVersionUID());
            raw.write(description.flags);
            raw.writeShort(description.fields.length);
            for (ObjectStreamField field : description.fields) {
                raw.write(field.getTypeCode());
                raw.writeUTF(field.getName());
                if (!field.isPrimitive() && !writeKnown(field.descriptor)) writeString(field.descriptor, false);
            }
            annotateClass(description.type);
        }
        endCustomData();
        writeDescription(description.parent);
    }

    private void writeElements(Object array) throws IOException {
        int length = Array.getLength(array);
        raw.writeInt(length);
        if (array instanceof byte[] bytes) {
            raw.write(bytes);
            return;
        }
        char code = Primitives.code(array.getClass().getComponentType());
        for (int i = 0; i < length; i++) writeTyped(code, Array.get(array, i));
    }

    private void writeTyped(char code, Object value) throws IOException {
        switch (code) {
            case 'Z' -> raw.writeBoolean((Boolean) value);
            case 'B' -> raw.writeByte((Byte) value);
            case 'C' -> raw.writeChar((Character) value);
            case 'S' -> raw.writeShort((Short) value);
            case 'I' -> raw.writeInt((Integer) value);
            case 'J' -> raw.writeLong((Long) value);
            case 'F' -> raw.writeFloat((Float) value);
            case 'D' -> raw.writeDouble((Double) value);
            default -> writeValue(value, false);
        }
    }

    private void writeState(Object object, ObjectStreamClass description) throws IOException {
        if (description.has(SC_EXTERNALIZABLE)) {
            ((Externalizable) object).writeExternal(this);
            endCustomData();
            return;
        }
        for (ObjectStreamClass each : description.lineage()) {
            if (each.writeObject == null) writeFieldsOf(object, each);
            else writeCustom(object, each);
        }
    }

    private void writeCustom(Object object, ObjectStreamClass description) throws IOException {
        Object outerObject = currentObject;
        ObjectStreamClass outerClass = currentClass;
        PutField outerFields = currentFields;
        currentObject = object;
        currentClass = description;
        currentFields = null;
        try {
            ObjectStreamClass.call(description.writeObject, object, this);
        } finally {
            currentObject = outerObject;
            currentClass = outerClass;
            currentFields = outerFields;
        }
        endCustomData();
    }

    private void writeFieldsOf(Object object, ObjectStreamClass description) throws IOException {
        for (ObjectStreamField field : description.fields) {
            if (field.access == null) {
                throw new InvalidClassException(description.name, "unmatched serializable field(s) declared");
            }
            writeTyped(field.getTypeCode(), field.access.get(object));
        }
    }

    private ObjectStreamClass activeClass() throws NotActiveException {
        if (currentClass == null) throw new NotActiveException("not in call to writeObject");
        return currentClass;
    }

    public void defaultWriteObject() throws IOException {
        endBlock();
        writeFieldsOf(currentObject, activeClass());
    }

    public PutField putFields() throws IOException {
        if (currentFields == null) currentFields = new FieldValues(activeClass());
        return currentFields;
    }

    public void writeFields() throws IOException {
        if (!(currentFields instanceof FieldValues given)) throw new NotActiveException("no current PutField object");
        endBlock();
        for (ObjectStreamField field : given.description.fields) {
            writeTyped(field.getTypeCode(), given.values.getOrDefault(field, Primitives.zero(field.getType())));
        }
    }

    /** The values of the serializable fields, given by name. */
    public abstract static class PutField {
        public PutField() {}

        public void put(String name, boolean value) { put(name, (Object) value); }
        public void put(String name, byte value) { put(name, (Object) value); }
        public void put(String name, char value) { put(name, (Object) value); }
        public void put(String name, short value) { put(name, (Object) value); }
        public void put(String name, int value) { put(name, (Object) value); }
        public void put(String name, long value) { put(name, (Object) value); }
        public void put(String name, float value) { put(name, (Object) value); }
        public void put(String name, double value) { put(name, (Object) value); }
        public abstract void put(String name, Object value);
    }

    private static final class FieldValues extends PutField {
        final ObjectStreamClass description;
        final Map<ObjectStreamField, Object> values = new HashMap<>();

        FieldValues(ObjectStreamClass description) { this.description = description; }

        public void put(String name, Object value) {
            ObjectStreamField field = description.getField(name);
            if (field == null) throw new IllegalArgumentException("no such field " + name);
            values.put(field, value);
        }
    }

    // Primitive data

    private void endBlock() throws IOException {
        int size = block.size();
        if (size == 0) return;
        raw.write(size > 0xFF ? TC_BLOCKDATALONG : TC_BLOCKDATA);
        if (size > 0xFF) raw.writeInt(size);
        else raw.write(size);
        block.writeTo(pending);
        block.reset();
    }

    private void endCustomData() throws IOException {
        endBlock();
        raw.write(TC_ENDBLOCKDATA);
    }

    protected void drain() throws IOException {
        endBlock();
        if (pending.size() > 0) pending.writeTo(out);
        pending.reset();
    }

    public void flush() throws IOException {
        drain();
        out.flush();
    }

    public void close() throws IOException {
        flush();
        out.close();
    }

    public void write(int value) throws IOException {
        if (block.size() == BLOCK_SIZE) drain();
        (framing ? block : pending).write(value);
    }

    public void writeBoolean(boolean value) throws IOException { data.writeBoolean(value); }
    public void writeByte(int value) throws IOException { data.writeByte(value); }
    public void writeShort(int value) throws IOException { data.writeShort(value); }
    public void writeChar(int value) throws IOException { data.writeChar(value); }
    public void writeInt(int value) throws IOException { data.writeInt(value); }
    public void writeLong(long value) throws IOException { data.writeLong(value); }
    public void writeFloat(float value) throws IOException { data.writeFloat(value); }
    public void writeDouble(double value) throws IOException { data.writeDouble(value); }
    public void writeBytes(String text) throws IOException { data.writeBytes(text); }
    public void writeChars(String text) throws IOException { data.writeChars(text); }
    public void writeUTF(String text) throws IOException { data.writeUTF(text); }
}
