package java.lang;

import cortado.internal.Natives;

/** The box of a float, and operations on floats. */
public final class Float extends Number implements Comparable<Float> {
    private static final long serialVersionUID = -2671257302660747028L;

    public static final float POSITIVE_INFINITY = 1.0f / 0.0f;
    public static final float NEGATIVE_INFINITY = -1.0f / 0.0f;
    public static final float NaN = 0.0f / 0.0f;
    public static final float MAX_VALUE = 0x1.fffffep127f;
    public static final float MIN_NORMAL = 0x1p-126f;
    public static final float MIN_VALUE = 0x1p-149f;
    public static final int MAX_EXPONENT = 127;
    public static final int MIN_EXPONENT = -126;
    public static final int PRECISION = 24;
    public static final int SIZE = 32;
    public static final int BYTES = 4;
    public static final Class<Float> TYPE = Class.getPrimitiveClass("float");

    private final float value;

    public Float(float value) { this.value = value; }
    public Float(double value) { this((float) value); }
    public Float(String text) { this(parseFloat(text)); }

    public static Float valueOf(float value) { return new Float(value); }
    public static Float valueOf(String text) { return parseFloat(text); }
    public static float parseFloat(String text) { return (float) FloatingText.parse(text, true); }
    public static String toString(float value) { return Natives.floatToString(value); }

    public static String toHexString(float value) {
        if (!(Math.abs(value) < MIN_NORMAL)) return FloatingText.toHex(value);
        // A subnormal float has the digits of the subnormal double with the same leading bits.
        return FloatingText.toHex(value * (Double.MIN_NORMAL / MIN_NORMAL)).replace("p-1022", "p-126");
    }

    public static native int floatToRawIntBits(float value);
    public static native float intBitsToFloat(int bits);
    public static int floatToIntBits(float value) { return isNaN(value) ? 0x7FC00000 : floatToRawIntBits(value); }
    public static int hashCode(float value) { return floatToIntBits(value); }
    public static int compare(float a, float b) { return Double.compare(a, b); }
    public static boolean isNaN(float value) { return value != value; }
    public static boolean isInfinite(float value) { return Math.abs(value) == POSITIVE_INFINITY; }
    public static boolean isFinite(float value) { return Math.abs(value) <= MAX_VALUE; }
    public static float sum(float a, float b) { return a + b; }
    public static float max(float a, float b) { return Math.max(a, b); }
    public static float min(float a, float b) { return Math.min(a, b); }

    public boolean isNaN() { return isNaN(value); }
    public boolean isInfinite() { return isInfinite(value); }
    public int intValue() { return (int) value; }
    public long longValue() { return (long) value; }
    public float floatValue() { return value; }
    public double doubleValue() { return value; }
    public String toString() { return toString(value); }
    public int hashCode() { return hashCode(value); }
    public boolean equals(Object other) { return other instanceof Float that && compare(value, that.value) == 0; }
    public int compareTo(Float other) { return compare(value, other.value); }
}
