package jdk.internal.misc;

import java.lang.reflect.Field;
import java.security.ProtectionDomain;

/** Access to fields by offset, to memory outside the heap, and to the scheduler. */
public final class Unsafe {
    private static final Unsafe INSTANCE = new Unsafe();

    private Unsafe() {}

    public static Unsafe getUnsafe() { return INSTANCE; }

    public native boolean getBoolean(Object base, long offset);
    public native void putBoolean(Object base, long offset, boolean value);
    public native byte getByte(Object base, long offset);
    public native void putByte(Object base, long offset, byte value);
    public native char getChar(Object base, long offset);
    public native void putChar(Object base, long offset, char value);
    public native short getShort(Object base, long offset);
    public native void putShort(Object base, long offset, short value);
    public native int getInt(Object base, long offset);
    public native void putInt(Object base, long offset, int value);
    public native long getLong(Object base, long offset);
    public native void putLong(Object base, long offset, long value);
    public native float getFloat(Object base, long offset);
    public native void putFloat(Object base, long offset, float value);
    public native double getDouble(Object base, long offset);
    public native void putDouble(Object base, long offset, double value);
    public native Object getReference(Object base, long offset);
    public native void putReference(Object base, long offset, Object value);

    public native boolean compareAndSetInt(Object base, long offset, int expected, int value);
    public native boolean compareAndSetLong(Object base, long offset, long expected, long value);
    public native boolean compareAndSetReference(Object base, long offset, Object expected, Object value);

    public native Object allocateInstance(Class<?> type) throws InstantiationException;
    public native void throwException(Throwable thrown);
    public native void park(boolean absolute, long time);
    public native void unpark(Object thread);
    public native Class<?> defineClass0(
            String name, byte[] bytes, int offset, int length, ClassLoader loader, ProtectionDomain domain);

    public long objectFieldOffset(Field field) { return objectFieldOffset0(field); }
    public long objectFieldOffset(Class<?> type, String name) { return objectFieldOffset1(type, name); }
    public long staticFieldOffset(Field field) { return staticFieldOffset0(field); }
    public Object staticFieldBase(Field field) { return staticFieldBase0(field); }
    public void ensureClassInitialized(Class<?> type) { ensureClassInitialized0(type); }
    public long arrayBaseOffset(Class<?> type) { return arrayBaseOffset0(type); }
    public long allocateMemory(long size) { return allocateMemory0(size); }
    public void freeMemory(long address) { freeMemory0(address); }

    public void copyMemory(Object source, long sourceOffset, Object target, long targetOffset, long size) {
        copyMemory0(source, sourceOffset, target, targetOffset, size);
    }

    private native long objectFieldOffset0(Field field);
    private native long objectFieldOffset1(Class<?> type, String name);
    private native long staticFieldOffset0(Field field);
    private native Object staticFieldBase0(Field field);
    private native void ensureClassInitialized0(Class<?> type);
    private native int arrayBaseOffset0(Class<?> type);
    private native long allocateMemory0(long size);
    private native void freeMemory0(long address);
    private native void copyMemory0(Object source, long sourceOffset, Object target, long targetOffset, long size);
}
