package java.lang;

/** The mathematical functions, with the same results on every machine. */
public final class StrictMath {
    public static final double E = Math.E;
    public static final double PI = Math.PI;
    public static final double TAU = Math.TAU;

    private StrictMath() {}

    public static native double sin(double x);
    public static native double cos(double x);
    public static native double tan(double x);
    public static native double asin(double x);
    public static native double acos(double x);
    public static native double atan(double x);
    public static native double sinh(double x);
    public static native double cosh(double x);
    public static native double tanh(double x);
    public static native double exp(double x);
    public static native double expm1(double x);
    public static native double log(double x);
    public static native double log10(double x);
    public static native double log1p(double x);
    public static native double sqrt(double x);
    public static native double cbrt(double x);
    public static native double atan2(double y, double x);
    public static native double hypot(double x, double y);
    public static native double pow(double base, double exponent);

    public static double floor(double x) { return Math.floor(x); }
    public static double ceil(double x) { return Math.ceil(x); }
    public static double rint(double x) { return Math.rint(x); }
    public static double toRadians(double x) { return Math.toRadians(x); }
    public static double toDegrees(double x) { return Math.toDegrees(x); }
    public static double signum(double x) { return Math.signum(x); }
    public static double ulp(double x) { return Math.ulp(x); }
    public static long round(double x) { return Math.round(x); }
    public static int round(float x) { return Math.round(x); }
    public static double random() { return Math.random(); }
    public static int abs(int x) { return Math.abs(x); }
    public static int max(int a, int b) { return Math.max(a, b); }
    public static int min(int a, int b) { return Math.min(a, b); }
    public static long abs(long x) { return Math.abs(x); }
    public static long max(long a, long b) { return Math.max(a, b); }
    public static long min(long a, long b) { return Math.min(a, b); }
    public static float abs(float x) { return Math.abs(x); }
    public static float max(float a, float b) { return Math.max(a, b); }
    public static float min(float a, float b) { return Math.min(a, b); }
    public static double abs(double x) { return Math.abs(x); }
    public static double max(double a, double b) { return Math.max(a, b); }
    public static double min(double a, double b) { return Math.min(a, b); }
    public static int floorDiv(int a, int b) { return Math.floorDiv(a, b); }
    public static int floorMod(int a, int b) { return Math.floorMod(a, b); }
    public static int addExact(int a, int b) { return Math.addExact(a, b); }
    public static int multiplyExact(int a, int b) { return Math.multiplyExact(a, b); }
    public static long floorDiv(long a, long b) { return Math.floorDiv(a, b); }
    public static long floorMod(long a, long b) { return Math.floorMod(a, b); }
    public static long addExact(long a, long b) { return Math.addExact(a, b); }
    public static long multiplyExact(long a, long b) { return Math.multiplyExact(a, b); }
}
