package java.lang;

import java.util.Objects;

/** The box of a long, and operations on longs. */
public final class Long extends Number implements Comparable<Long> {
    private static final long serialVersionUID = 4290774380558885855L;

    public static final long MIN_VALUE = 0x8000000000000000L;
    public static final long MAX_VALUE = 0x7FFFFFFFFFFFFFFFL;
    public static final int SIZE = 64;
    public static final int BYTES = 8;
    public static final Class<Long> TYPE = Class.getPrimitiveClass("long");

    /** Boxing a value from -128 to 127 always gives the same object (JLS 5.1.7). */
    private static final Long[] CACHE = new Long[256];

    static {
        for (int i = 0; i < CACHE.length; i++) CACHE[i] = new Long(i - 128);
    }

    private final long value;

    public Long(long value) { this.value = value; }
    public Long(String text) { this(parseLong(text)); }

    public static Long valueOf(long value) {
        return value >= -128 && value <= 127 ? CACHE[(int) value + 128] : new Long(value);
    }

    public static Long valueOf(String text) { return parseLong(text, 10); }
    public static Long valueOf(String text, int radix) { return parseLong(text, radix); }
    public static Long decode(String text) { return IntegerText.decode(text, MIN_VALUE); }
    public static long parseLong(String text) { return IntegerText.parse(text, 10, MIN_VALUE); }
    public static long parseLong(String text, int radix) { return IntegerText.parse(text, radix, MIN_VALUE); }
    public static long parseUnsignedLong(String text) { return parseUnsignedLong(text, 10); }

    public static long parseUnsignedLong(String text, int radix) {
        return IntegerText.parseUnsigned(text, radix, SIZE);
    }

    public static long parseLong(CharSequence text, int begin, int end, int radix) {
        Objects.checkFromToIndex(begin, end, text.length());
        return parseLong(text.subSequence(begin, end).toString(), radix);
    }

    public static Long getLong(String property) { return getLong(property, null); }
    public static Long getLong(String property, long fallback) { return getLong(property, valueOf(fallback)); }

    public static Long getLong(String property, Long fallback) {
        String text = System.propertyOrNull(property);
        try {
            return text == null ? fallback : decode(text);
        } catch (NumberFormatException e) {
            return fallback;
        }
    }

    public static String toString(long value) {
        return value == (int) value ? Integer.toString((int) value) : IntegerText.format(value, 10);
    }

    public static String toString(long value, int radix) { return IntegerText.format(value, radix); }
    public static String toUnsignedString(long value) { return toUnsignedString(value, 10); }
    public static String toHexString(long value) { return toUnsignedString(value, 16); }
    public static String toOctalString(long value) { return toUnsignedString(value, 8); }
    public static String toBinaryString(long value) { return toUnsignedString(value, 2); }

    public static String toUnsignedString(long value, int radix) {
        if (value >= 0) return toString(value, radix);
        if (radix < Character.MIN_RADIX || radix > Character.MAX_RADIX) radix = 10;
        return toString(divideUnsigned(value, radix), radix) + toString(remainderUnsigned(value, radix), radix);
    }

    public static long divideUnsigned(long a, long b) {
        if (b < 0) return compareUnsigned(a, b) < 0 ? 0 : 1;
        // Halving makes the dividend positive; the quotient is then at most one too small.
        long quotient = (a >>> 1) / b << 1;
        return compareUnsigned(a - quotient * b, b) < 0 ? quotient : quotient + 1;
    }

    public static long remainderUnsigned(long a, long b) { return a - divideUnsigned(a, b) * b; }
    public static int hashCode(long value) { return (int) (value ^ value >>> 32); }
    public static int compare(long a, long b) { return a < b ? -1 : a == b ? 0 : 1; }
    public static int compareUnsigned(long a, long b) { return compare(a + MIN_VALUE, b + MIN_VALUE); }
    public static long sum(long a, long b) { return a + b; }
    public static long max(long a, long b) { return Math.max(a, b); }
    public static long min(long a, long b) { return Math.min(a, b); }
    public static int signum(long value) { return (int) (value >> 63 | -value >>> 63); }
    public static long rotateLeft(long value, int distance) { return value << distance | value >>> -distance; }
    public static long rotateRight(long value, int distance) { return value >>> distance | value << -distance; }
    public static long lowestOneBit(long value) { return value & -value; }
    public static long highestOneBit(long value) { return value & MIN_VALUE >>> numberOfLeadingZeros(value); }
    public static int numberOfTrailingZeros(long value) { return bitCount(~value & value - 1); }

    public static int numberOfLeadingZeros(long value) {
        int high = (int) (value >>> 32);
        return high != 0 ? Integer.numberOfLeadingZeros(high) : 32 + Integer.numberOfLeadingZeros((int) value);
    }

    public static int bitCount(long value) {
        long pairs = value - (value >>> 1 & 0x5555555555555555L);
        long nibbles = (pairs & 0x3333333333333333L) + (pairs >>> 2 & 0x3333333333333333L);
        return (int) ((nibbles + (nibbles >>> 4) & 0x0F0F0F0F0F0F0F0FL) * 0x0101010101010101L >>> 56);
    }

    public static long reverse(long value) {
        return (long) Integer.reverse((int) value) << 32 | Integer.reverse((int) (value >>> 32)) & 0xFFFFFFFFL;
    }

    public static long reverseBytes(long value) {
        return (long) Integer.reverseBytes((int) value) << 32 | Integer.reverseBytes(
                (int) (value >>> 32)) & 0xFFFFFFFFL;
    }

    public int intValue() { return (int) value; }
    public long longValue() { return value; }
    public float floatValue() { return value; }
    public double doubleValue() { return value; }
    public String toString() { return toString(value); }
    public int hashCode() { return (int) (value ^ value >>> 32); }
    public boolean equals(Object other) { return other instanceof Long && value == ((Long) other).value; }
    public int compareTo(Long other) { return value < other.value ? -1 : value == other.value ? 0 : 1; }
}
