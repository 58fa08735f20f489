package java.lang;

/** The box of a byte. */
public final class Byte extends Number implements Comparable<Byte> {
    private static final long serialVersionUID = -7183698231559129828L;

    public static final byte MIN_VALUE = -128;
    public static final byte MAX_VALUE = 127;
    public static final int SIZE = 8;
    public static final int BYTES = SIZE / 8;
    public static final Class<Byte> TYPE = Class.getPrimitiveClass("byte");

    /** Boxing a value from -128 to 127 always gives the same object (JLS 5.1.7). */
    private static final Byte[] CACHE = new Byte[256];

    static {
        for (int i = 0; i < CACHE.length; i++) CACHE[i] = new Byte((byte) (i - 128));
    }

    private final byte value;

    public Byte(byte value) { this.value = value; }
    public Byte(String text) { this(parseByte(text)); }

    public static Byte valueOf(byte value) { return CACHE[value + 128]; }
    public static Byte valueOf(String text) { return valueOf(parseByte(text)); }
    public static Byte valueOf(String text, int radix) { return valueOf(parseByte(text, radix)); }
    public static byte parseByte(String text) { return parseByte(text, 10); }

    public static byte parseByte(String text, int radix) {
        int value = Integer.parseInt(text, radix);
        if (value != (byte) value) {
            throw new NumberFormatException("Value out of range. Value:\"" + text + "\" Radix:" + radix);
        }
        return (byte) value;
    }

    public static Byte decode(String text) {
        int value = Integer.decode(text);
        if (value != (byte) value) {
            throw new NumberFormatException("Value " + value + " out of range from input " + text);
        }
        return valueOf((byte) value);
    }

    public static String toString(byte value) { return Integer.toString(value); }
    public static int hashCode(byte value) { return value; }
    public static int compare(byte a, byte b) { return a - b; }
    public static int compareUnsigned(byte a, byte b) { return toUnsignedInt(a) - toUnsignedInt(b); }
    public static int toUnsignedInt(byte value) { return value & 0xFF; }
    public static long toUnsignedLong(byte value) { return value & 0xFF; }

    public byte byteValue() { return value; }
    public int intValue() { return value; }
    public long longValue() { return value; }
    public float floatValue() { return value; }
    public double doubleValue() { return value; }
    public String toString() { return toString(value); }
    public int hashCode() { return value; }
    public boolean equals(Object other) { return other instanceof Byte that && value == that.value; }
    public int compareTo(Byte other) { return value - other.value; }
}
