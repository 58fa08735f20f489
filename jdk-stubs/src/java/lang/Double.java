package java.lang;

import cortado.internal.Natives;

/** The box of a double, and operations on doubles. */
public final class Double extends Number implements Comparable<Double> {
    private static final long serialVersionUID = -9172774392245257468L;

    public static final double POSITIVE_INFINITY = 1.0 / 0.0;
    public static final double NEGATIVE_INFINITY = -1.0 / 0.0;
    public static final double NaN = 0.0 / 0.0;
    public static final double MAX_VALUE = 0x1.fffffffffffffp1023;
    public static final double MIN_NORMAL = 0x1p-1022;
    public static final double MIN_VALUE = 0x1p-1074;
    public static final int MAX_EXPONENT = 1023;
    public static final int MIN_EXPONENT = -1022;
    public static final int PRECISION = 53;
    public static final int SIZE = 64;
    public static final int BYTES = 8;
    public static final Class<Double> TYPE = Class.getPrimitiveClass("double");

    private final double value;

    public Double(double value) { this.value = value; }
    public Double(String text) { this(parseDouble(text)); }

    public static Double valueOf(double value) { return new Double(value); }
    public static Double valueOf(String text) { return parseDouble(text); }
    public static double parseDouble(String text) { return FloatingText.parse(text, false); }
    public static String toString(double value) { return Natives.doubleToString(value); }
    public static String toHexString(double value) { return FloatingText.toHex(value); }

    public static native long doubleToRawLongBits(double value);
    public static native double longBitsToDouble(long bits);

    public static long doubleToLongBits(double value) {
        return isNaN(value) ? 0x7FF8000000000000L : doubleToRawLongBits(value);
    }

    public static int hashCode(double value) {
        long bits = doubleToLongBits(value);
        return (int) (bits ^ bits >>> 32);
    }

    /** A total order: -0.0 comes before 0.0, and NaN after everything else. */
    public static int compare(double a, double b) {
        if (a < b) return -1;
        if (a > b) return 1;
        return a == b && a != 0 ? 0 : Long.compare(doubleToLongBits(a), doubleToLongBits(b));
    }

    public static boolean isNaN(double value) { return value != value; }
    public static boolean isInfinite(double value) { return Math.abs(value) == POSITIVE_INFINITY; }
    public static boolean isFinite(double value) { return Math.abs(value) <= MAX_VALUE; }
    public static double sum(double a, double b) { return a + b; }
    public static double max(double a, double b) { return Math.max(a, b); }
    public static double min(double a, double b) { return Math.min(a, b); }

    public boolean isNaN() { return isNaN(value); }
    public boolean isInfinite() { return isInfinite(value); }
    public int intValue() { return (int) value; }
    public long longValue() { return (long) value; }
    public float floatValue() { return (float) value; }
    public double doubleValue() { return value; }
    public String toString() { return toString(value); }
    public int hashCode() { return hashCode(value); }
    public boolean equals(Object other) { return other instanceof Double that && compare(value, that.value) == 0; }
    public int compareTo(Double other) { return compare(value, other.value); }
}
