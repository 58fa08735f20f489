package java.util;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;

/** The serialized form of the immutable collections. */
final class CollSer implements Serializable {
    private static final long serialVersionUID = 6309168927139932177L;

    static final int LIST = 1, SET = 2, MAP = 3;

    private final int tag;
    private transient Object[] array;

    CollSer(int tag, Object[] array) {
        this.tag = tag;
        this.array = array;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        out.defaultWriteObject();
        out.writeInt(array.length);
        for (Object element : array) out.writeObject(element);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        array = new Object[in.readInt()];
        for (int i = 0; i < array.length; i++) array[i] = in.readObject();
    }

    private Object readResolve() {
        return switch (tag & 0xFF) {
            case SET -> ImmutableCollections.set(array);
            case MAP -> ImmutableCollections.map(array);
            default -> new ImmutableCollections.ListN<>(array);
        };
    }
}
