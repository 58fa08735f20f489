package java.lang;

import java.util.Random;

/** Arithmetic beyond the operators. The VM has its own versions of the commonest transcendental functions. */
public final class Math {
    public static final double E = 2.718281828459045;
    public static final double PI = 3.141592653589793;
    public static final double TAU = 2 * PI;

    /** From here on, every double is a whole number. */
    private static final double WHOLE = 0x1p52;

    private Math() {}

    public static double sin(double x) { return StrictMath.sin(x); }
    public static double cos(double x) { return StrictMath.cos(x); }
    public static double tan(double x) { return StrictMath.tan(x); }
    public static double asin(double x) { return StrictMath.asin(x); }
    public static double acos(double x) { return StrictMath.acos(x); }
    public static double atan(double x) { return StrictMath.atan(x); }
    public static double sinh(double x) { return StrictMath.sinh(x); }
    public static double cosh(double x) { return StrictMath.cosh(x); }
    public static double tanh(double x) { return StrictMath.tanh(x); }
    public static double exp(double x) { return StrictMath.exp(x); }
    public static double expm1(double x) { return StrictMath.expm1(x); }
    public static double log(double x) { return StrictMath.log(x); }
    public static double log10(double x) { return StrictMath.log10(x); }
    public static double log1p(double x) { return StrictMath.log1p(x); }
    public static double sqrt(double x) { return StrictMath.sqrt(x); }
    public static double cbrt(double x) { return StrictMath.cbrt(x); }
    public static double atan2(double y, double x) { return StrictMath.atan2(y, x); }
    public static double hypot(double x, double y) { return StrictMath.hypot(x, y); }
    public static native double fma(double a, double b, double c);
    public static double pow(double base, double exponent) { return StrictMath.pow(base, exponent); }
    public static double toRadians(double degrees) { return degrees * 0.017453292519943295; }
    public static double toDegrees(double radians) { return radians * 57.29577951308232; }
    public static double random() { return Shared.RANDOM.nextDouble(); }

    private static final class Shared {
        static final Random RANDOM = new Random();
    }

    // Whole numbers

    public static int abs(int x) { return x < 0 ? -x : x; }
    public static int max(int a, int b) { return a >= b ? a : b; }
    public static int min(int a, int b) { return a <= b ? a : b; }
    public static int floorDiv(int a, int b) { return (a ^ b) < 0 && a % b != 0 ? a / b - 1 : a / b; }
    public static int ceilDiv(int a, int b) { return (a ^ b) >= 0 && a % b != 0 ? a / b + 1 : a / b; }
    public static int ceilMod(int a, int b) { return a - ceilDiv(a, b) * b; }
    public static int incrementExact(int x) { return addExact(x, 1); }
    public static int decrementExact(int x) { return subtractExact(x, 1); }
    public static int negateExact(int x) { return subtractExact(0, x); }
    public static int divideExact(int a, int b) { return b == -1 ? negateExact(a) : a / b; }

    public static int floorMod(int a, int b) {
        int remainder = a % b;
        return (remainder ^ b) < 0 && remainder != 0 ? remainder + b : remainder;
    }

    public static int addExact(int a, int b) {
        int sum = a + b;
        if (((a ^ sum) & (b ^ sum)) < 0) throw new ArithmeticException("integer overflow");
        return sum;
    }

    public static int subtractExact(int a, int b) {
        int difference = a - b;
        if (((a ^ b) & (a ^ difference)) < 0) throw new ArithmeticException("integer overflow");
        return difference;
    }

    public static int absExact(int x) {
        if (x == Integer.MIN_VALUE) {
            throw new ArithmeticException("Overflow to represent absolute value of Integer.MIN_VALUE");
        }
        return abs(x);
    }

    public static int clamp(long value, int min, int max) {
        if (min > max) throw new IllegalArgumentException(min + " > " + max);
        return value < min ? min : value > max ? max : (int) value;
    }

    public static long abs(long x) { return x < 0 ? -x : x; }
    public static long max(long a, long b) { return a >= b ? a : b; }
    public static long min(long a, long b) { return a <= b ? a : b; }
    public static long floorDiv(long a, long b) { return (a ^ b) < 0 && a % b != 0 ? a / b - 1 : a / b; }
    public static long ceilDiv(long a, long b) { return (a ^ b) >= 0 && a % b != 0 ? a / b + 1 : a / b; }
    public static long ceilMod(long a, long b) { return a - ceilDiv(a, b) * b; }
    public static long incrementExact(long x) { return addExact(x, 1); }
    public static long decrementExact(long x) { return subtractExact(x, 1); }
    public static long negateExact(long x) { return subtractExact(0, x); }
    public static long divideExact(long a, long b) { return b == -1 ? negateExact(a) : a / b; }

    public static long floorMod(long a, long b) {
        long remainder = a % b;
        return (remainder ^ b) < 0 && remainder != 0 ? remainder + b : remainder;
    }

    public static long addExact(long a, long b) {
        long sum = a + b;
        if (((a ^ sum) & (b ^ sum)) < 0) throw new ArithmeticException("long overflow");
        return sum;
    }

    public static long subtractExact(long a, long b) {
        long difference = a - b;
        if (((a ^ b) & (a ^ difference)) < 0) throw new ArithmeticException("long overflow");
        return difference;
    }

    public static long absExact(long x) {
        if (x == Long.MIN_VALUE) {
            throw new ArithmeticException("Overflow to represent absolute value of Long.MIN_VALUE");
        }
        return abs(x);
    }

    public static long clamp(long value, long min, long max) {
        if (min > max) throw new IllegalArgumentException(min + " > " + max);
        return value < min ? min : value > max ? max : value;
    }

    public static long floorDiv(long a, int b) { return floorDiv(a, (long) b); }
    public static long ceilDiv(long a, int b) { return ceilDiv(a, (long) b); }
    public static int floorMod(long a, int b) { return (int) floorMod(a, (long) b); }
    public static int multiplyExact(int a, int b) { return toIntExact((long) a * b); }
    public static long multiplyExact(long a, int b) { return multiplyExact(a, (long) b); }
    public static long multiplyFull(int a, int b) { return (long) a * b; }

    public static long multiplyExact(long a, long b) {
        long product = a * b;
        if (b != 0 && product / b != a || a == Long.MIN_VALUE && b == -1) {
            throw new ArithmeticException("long overflow");
        }
        return product;
    }

    public static long multiplyHigh(long a, long b) {
        long aLow = a & 0xFFFFFFFFL;
        long bLow = b & 0xFFFFFFFFL;
        long middle = (a >> 32) * bLow + (aLow * bLow >>> 32);
        long carry = (middle & 0xFFFFFFFFL) + aLow * (b >> 32);
        return (a >> 32) * (b >> 32) + (middle >> 32) + (carry >> 32);
    }

    public static int toIntExact(long value) {
        if (value != (int) value) throw new ArithmeticException("integer overflow");
        return (int) value;
    }

    // Floating point

    public static double floor(double x) {
        if (!(abs(x) < WHOLE) || x == 0) return x;
        double truncated = (long) x;
        return truncated > x ? truncated - 1 : truncated;
    }

    public static double ceil(double x) { return -floor(-x); }

    /** Adding WHOLE leaves no room for a fraction, so the addition does the rounding. */
    public static double rint(double x) { return abs(x) < WHOLE ? copySign(abs(x) + WHOLE - WHOLE, x) : x; }

    public static long round(double x) {
        double below = floor(x);
        return x - below >= 0.5 ? (long) below + 1 : (long) below;
    }

    public static int round(float x) { return clamp(round((double) x), Integer.MIN_VALUE, Integer.MAX_VALUE); }

    public static double IEEEremainder(double x, double y) {
        double divisor = abs(y);
        double rest = abs(divisor <= Double.MAX_VALUE / 2 ? x % (2 * divisor) : x % Double.POSITIVE_INFINITY);
        if (rest > divisor - rest) {
            rest -= divisor;
            if (rest >= divisor - rest) rest -= divisor;
        }
        return y != y ? y : copySign(1, x) * rest;
    }

    public static double scalb(double x, int exponent) {
        exponent = clamp(exponent, -2100, 2100);
        // The small step goes first, so that only the last one can round.
        x *= powerOfTwo(exponent % 512);
        for (int i = abs(exponent / 512); i > 0; i--) x *= powerOfTwo(exponent < 0 ? -512 : 512);
        return x;
    }

    public static float scalb(float x, int exponent) { return (float) scalb((double) x, exponent); }

    private static double powerOfTwo(int exponent) { return Double.longBitsToDouble(exponent + 1023L << 52); }

    public static int getExponent(double x) { return (int) (Double.doubleToRawLongBits(x) >>> 52 & 0x7FF) - 1023; }
    public static int getExponent(float x) { return (Float.floatToRawIntBits(x) >>> 23 & 0xFF) - 127; }

    public static float abs(float x) { return x <= 0 ? 0 - x : x; }
    public static float max(float a, float b) { return a > b || a != a ? a : a == 0 && b == 0 ? a + b : b; }
    public static float min(float a, float b) { return -max(-a, -b); }
    public static float signum(float x) { return x > 0 ? 1 : x < 0 ? -1 : x; }

    public static float copySign(float magnitude, float sign) {
        return Float.floatToRawIntBits(sign) < 0 ? -abs(magnitude) : abs(magnitude);
    }

    public static float nextDown(float x) { return -nextUp(-x); }

    public static float nextUp(float x) {
        if (!(x < Float.POSITIVE_INFINITY)) return x;
        return x == 0 ? Float.MIN_VALUE : Float.intBitsToFloat(Float.floatToRawIntBits(x) + (x > 0 ? 1 : -1));
    }

    public static float nextAfter(float x, double direction) {
        return direction > x ? nextUp(x) : direction < x ? nextDown(x) : x == direction ? (float) direction : Float.NaN;
    }

    public static float ulp(float x) {
        if (!Float.isFinite(x)) return abs(x);
        return scalb((float) 1, max(getExponent(x), Float.MIN_EXPONENT) - Float.PRECISION + 1);
    }

    public static float clamp(float value, float min, float max) {
        if (min != min) throw new IllegalArgumentException("min is NaN");
        if (max != max) throw new IllegalArgumentException("max is NaN");
        if (Float.compare(min, max) > 0) throw new IllegalArgumentException(min + " > " + max);
        return min(max, max(value, min));
    }

    public static double abs(double x) { return x <= 0 ? 0 - x : x; }
    public static double max(double a, double b) { return a > b || a != a ? a : a == 0 && b == 0 ? a + b : b; }
    public static double min(double a, double b) { return -max(-a, -b); }
    public static double signum(double x) { return x > 0 ? 1 : x < 0 ? -1 : x; }

    public static double copySign(double magnitude, double sign) {
        return Double.doubleToRawLongBits(sign) < 0 ? -abs(magnitude) : abs(magnitude);
    }

    public static double nextDown(double x) { return -nextUp(-x); }

    public static double nextUp(double x) {
        if (!(x < Double.POSITIVE_INFINITY)) return x;
        return x == 0 ? Double.MIN_VALUE : Double.longBitsToDouble(Double.doubleToRawLongBits(x) + (x > 0 ? 1 : -1));
    }

    public static double nextAfter(double x, double direction) {
        return direction > x ? nextUp(x) : direction < x ? nextDown(x) : x == direction ? direction : Double.NaN;
    }

    public static double ulp(double x) {
        if (!Double.isFinite(x)) return abs(x);
        return scalb((double) 1, max(getExponent(x), Double.MIN_EXPONENT) - Double.PRECISION + 1);
    }

    public static double clamp(double value, double min, double max) {
        if (min != min) throw new IllegalArgumentException("min is NaN");
        if (max != max) throw new IllegalArgumentException("max is NaN");
        if (Double.compare(min, max) > 0) throw new IllegalArgumentException(min + " > " + max);
        return min(max, max(value, min));
    }
}
