package java.lang;

import cortado.internal.Natives;
import java.util.Objects;

/** The box of an int, and operations on ints. */
public final class Integer extends Number implements Comparable<Integer> {
    private static final long serialVersionUID = 1360826667806852920L;

    public static final int MIN_VALUE = 0x80000000;
    public static final int MAX_VALUE = 0x7FFFFFFF;
    public static final int SIZE = 32;
    public static final int BYTES = 4;
    public static final Class<Integer> TYPE = Class.getPrimitiveClass("int");

    /** Boxing a value from -128 to 127 always gives the same object (JLS 5.1.7). */
    private static final Integer[] CACHE = new Integer[129 + highestCached()];

    static {
        for (int i = 0; i < CACHE.length; i++) CACHE[i] = new Integer(i - 128);
    }

    private static int highestCached() {
        String high = Natives.commandLineProperty("java.lang.Integer.IntegerCache.high");
        try {
            return high == null ? 127 : Math.clamp(parseInt(high), 127, MAX_VALUE - 129);
        } catch (NumberFormatException e) {
            return 127;
        }
    }

    private final int value;

    public Integer(int value) { this.value = value; }
    public Integer(String text) { this(parseInt(text)); }

    public static Integer valueOf(int value) {
        return value >= -128 && value < CACHE.length - 128 ? CACHE[value + 128] : new Integer(value);
    }

    public static Integer valueOf(String text) { return parseInt(text, 10); }
    public static Integer valueOf(String text, int radix) { return parseInt(text, radix); }
    public static Integer decode(String text) { return (int) IntegerText.decode(text, MIN_VALUE); }
    public static int parseInt(String text) { return (int) IntegerText.parse(text, 10, MIN_VALUE); }
    public static int parseInt(String text, int radix) { return (int) IntegerText.parse(text, radix, MIN_VALUE); }
    public static int parseUnsignedInt(String text) { return parseUnsignedInt(text, 10); }

    public static int parseUnsignedInt(String text, int radix) {
        return (int) IntegerText.parseUnsigned(text, radix, SIZE);
    }

    public static int parseInt(CharSequence text, int begin, int end, int radix) {
        Objects.checkFromToIndex(begin, end, text.length());
        return parseInt(text.subSequence(begin, end).toString(), radix);
    }

    public static Integer getInteger(String property) { return getInteger(property, null); }
    public static Integer getInteger(String property, int fallback) { return getInteger(property, valueOf(fallback)); }

    public static Integer getInteger(String property, Integer fallback) {
        String text = System.propertyOrNull(property);
        try {
            return text == null ? fallback : decode(text);
        } catch (NumberFormatException e) {
            return fallback;
        }
    }

    public static String toString(int value) {
        byte[] text = new byte[decimalSize(value)];
        putDecimal(value, text, text.length);
        return new String(text, String.LATIN1);
    }

    /** The number of characters in the value's decimal form. It works on negatives, where MIN_VALUE has room too. */
    static int decimalSize(int value) {
        int size = value < 0 ? 2 : 1;
        if (value > 0) value = -value;
        for (long bound = -10; value <= bound; bound *= 10) size++;
        return size;
    }

    /** Writes the value's decimal form so that it ends before `end`. */
    static void putDecimal(int value, byte[] text, int end) {
        int rest = value < 0 ? value : -value;
        do {
            text[--end] = (byte) ('0' - rest % 10);
            rest /= 10;
        } while (rest != 0);
        if (value < 0) text[end - 1] = '-';
    }

    public static String toString(int value, int radix) { return IntegerText.format(value, radix); }
    public static String toUnsignedString(int value) { return Long.toString(toUnsignedLong(value)); }

    public static String toUnsignedString(int value, int radix) {
        return IntegerText.format(toUnsignedLong(value), radix);
    }

    public static String toHexString(int value) { return toUnsignedString(value, 16); }
    public static String toOctalString(int value) { return toUnsignedString(value, 8); }
    public static String toBinaryString(int value) { return toUnsignedString(value, 2); }

    public static int hashCode(int value) { return value; }
    public static int compare(int a, int b) { return a < b ? -1 : a == b ? 0 : 1; }
    public static int compareUnsigned(int a, int b) { return compare(a + MIN_VALUE, b + MIN_VALUE); }
    public static long toUnsignedLong(int value) { return value & 0xFFFFFFFFL; }
    public static int divideUnsigned(int a, int b) { return (int) (toUnsignedLong(a) / toUnsignedLong(b)); }
    public static int remainderUnsigned(int a, int b) { return (int) (toUnsignedLong(a) % toUnsignedLong(b)); }
    public static int sum(int a, int b) { return a + b; }
    public static int max(int a, int b) { return Math.max(a, b); }
    public static int min(int a, int b) { return Math.min(a, b); }
    public static int signum(int value) { return value >> 31 | -value >>> 31; }
    public static int rotateLeft(int value, int distance) { return value << distance | value >>> -distance; }
    public static int rotateRight(int value, int distance) { return value >>> distance | value << -distance; }
    public static int lowestOneBit(int value) { return value & -value; }
    public static int highestOneBit(int value) { return value & MIN_VALUE >>> numberOfLeadingZeros(value); }
    public static int numberOfTrailingZeros(int value) { return bitCount(~value & value - 1); }

    public static int numberOfLeadingZeros(int value) {
        // Smears the highest one bit over all the lower places.
        value |= value >>> 1;
        value |= value >>> 2;
        value |= value >>> 4;
        value |= value >>> 8;
        return bitCount(~(value | value >>> 16));
    }

    public static int bitCount(int value) {
        int pairs = value - (value >>> 1 & 0x55555555);
        int nibbles = (pairs & 0x33333333) + (pairs >>> 2 & 0x33333333);
        return (nibbles + (nibbles >>> 4) & 0x0F0F0F0F) * 0x01010101 >>> 24;
    }

    public static int reverse(int value) {
        value = (value & 0x55555555) << 1 | value >>> 1 & 0x55555555;
        value = (value & 0x33333333) << 2 | value >>> 2 & 0x33333333;
        return reverseBytes((value & 0x0F0F0F0F) << 4 | value >>> 4 & 0x0F0F0F0F);
    }

    public static int reverseBytes(int value) {
        return value << 24 | (value & 0xFF00) << 8 | value >>> 8 & 0xFF00 | value >>> 24;
    }

    public int intValue() { return value; }
    public long longValue() { return value; }
    public float floatValue() { return value; }
    public double doubleValue() { return value; }
    public String toString() { return toString(value); }
    public int hashCode() { return value; }
    public boolean equals(Object other) { return other instanceof Integer && value == ((Integer) other).value; }
    public int compareTo(Integer other) { return value < other.value ? -1 : value == other.value ? 0 : 1; }
}
