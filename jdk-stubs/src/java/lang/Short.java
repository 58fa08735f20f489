package java.lang;

/** The box of a short. */
public final class Short extends Number implements Comparable<Short> {
    private static final long serialVersionUID = 7515723908773894738L;

    public static final short MIN_VALUE = -32768;
    public static final short MAX_VALUE = 32767;
    public static final int SIZE = 16;
    public static final int BYTES = SIZE / 8;
    public static final Class<Short> TYPE = Class.getPrimitiveClass("short");

    /** Boxing a value from -128 to 127 always gives the same object (JLS 5.1.7). */
    private static final Short[] CACHE = new Short[256];

    static {
        for (int i = 0; i < CACHE.length; i++) CACHE[i] = new Short((short) (i - 128));
    }

    private final short value;

    public Short(short value) { this.value = value; }
    public Short(String text) { this(parseShort(text)); }

    public static Short valueOf(short value) {
        return value >= -128 && value <= 127 ? CACHE[value + 128] : new Short(value);
    }

    public static Short valueOf(String text) { return valueOf(parseShort(text)); }
    public static Short valueOf(String text, int radix) { return valueOf(parseShort(text, radix)); }
    public static short parseShort(String text) { return parseShort(text, 10); }

    public static short parseShort(String text, int radix) {
        int value = Integer.parseInt(text, radix);
        if (value != (short) value) {
            throw new NumberFormatException("Value out of range. Value:\"" + text + "\" Radix:" + radix);
        }
        return (short) value;
    }

    public static Short decode(String text) {
        int value = Integer.decode(text);
        if (value != (short) value) {
            throw new NumberFormatException("Value " + value + " out of range from input " + text);
        }
        return valueOf((short) value);
    }

    public static String toString(short value) { return Integer.toString(value); }
    public static int hashCode(short value) { return value; }
    public static int compare(short a, short b) { return a - b; }
    public static int compareUnsigned(short a, short b) { return toUnsignedInt(a) - toUnsignedInt(b); }
    public static int toUnsignedInt(short value) { return value & 0xFFFF; }
    public static long toUnsignedLong(short value) { return value & 0xFFFF; }

    public short shortValue() { return value; }
    public int intValue() { return value; }
    public long longValue() { return value; }
    public float floatValue() { return value; }
    public double doubleValue() { return value; }
    public String toString() { return toString(value); }
    public int hashCode() { return value; }
    public boolean equals(Object other) { return other instanceof Short that && value == that.value; }
    public int compareTo(Short other) { return value - other.value; }
}
