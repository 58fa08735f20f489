import java.util.Random;
import java.util.function.DoubleBinaryOperator;

/** Prints a hash of COUNT results of each function: `Main COUNT`. */
public class Main {
    static final double[] EDGES = {
        0, Double.NaN, Double.POSITIVE_INFINITY, Double.MIN_VALUE, Double.MIN_NORMAL, Double.MAX_VALUE, 0.3, 0.4375, 0.5,
        0.6744, 0.6875, 0.78125, 0.975, 1, 1.1875, 2, 2.4375, 3, 22, Math.sqrt(2), Math.sqrt(2) - 1, 1 - Math.sqrt(0.5),
        0.34657359027997264, 1.0397207708399179, 38.816242111356935, 709.782712893384, 710.4758600739439,
        745.1332191019411, Math.PI / 4, 823549.6, 0x1.6ac5b262ca1ffp849,
    };
    static Random random;

    static double argument() {
        double size = switch (random.nextInt(9)) {
            case 0 -> Double.longBitsToDouble(random.nextLong());
            case 1 -> random.nextDouble();
            case 2 -> random.nextDouble() * 800;
            case 3 -> Math.scalb(random.nextDouble(), random.nextInt(140) - 70);
            case 4 -> random.nextInt(200) / 2.0;
            case 5 -> near((1 + random.nextInt(1 << random.nextInt(30))) * (Math.PI / 2));
            case 6 -> near(Math.scalb(1.0, random.nextInt(140) - 70)) - random.nextInt(2);
            default -> near(EDGES[random.nextInt(EDGES.length)]);
        };
        return random.nextBoolean() ? size : -size;
    }

    static double near(double x) {
        long steps = random.nextInt(4) == 0 ? 0 : random.nextLong() >> 24 + random.nextInt(40);
        return Double.longBitsToDouble(Double.doubleToLongBits(x) + steps);
    }

    static void check(String name, int count, DoubleBinaryOperator function) {
        random = new Random(name.hashCode());
        long hash = 0;
        for (int i = 0; i < count; i++) {
            long bits = Double.doubleToLongBits(function.applyAsDouble(argument(), argument()));
            hash = Long.rotateLeft(31 * hash, 7) + bits;
        }
        System.out.println(name + " " + hash);
    }

    public static void main(String[] args) {
        int count = Integer.parseInt(args[0]);
        check("sin", count, (x, y) -> StrictMath.sin(x));
        check("cos", count, (x, y) -> StrictMath.cos(x));
        check("tan", count, (x, y) -> StrictMath.tan(x));
        check("asin", count, (x, y) -> StrictMath.asin(x));
        check("acos", count, (x, y) -> StrictMath.acos(x));
        check("atan", count, (x, y) -> StrictMath.atan(x));
        check("sinh", count, (x, y) -> StrictMath.sinh(x));
        check("cosh", count, (x, y) -> StrictMath.cosh(x));
        check("tanh", count, (x, y) -> StrictMath.tanh(x));
        check("exp", count, (x, y) -> StrictMath.exp(x));
        check("expm1", count, (x, y) -> StrictMath.expm1(x));
        check("log", count, (x, y) -> StrictMath.log(x));
        check("log10", count, (x, y) -> StrictMath.log10(x));
        check("log1p", count, (x, y) -> StrictMath.log1p(x));
        check("sqrt", count, (x, y) -> StrictMath.sqrt(x));
        check("cbrt", count, (x, y) -> StrictMath.cbrt(x));
        check("rint", count, (x, y) -> StrictMath.rint(x));
        check("floor", count, (x, y) -> StrictMath.floor(x));
        check("ceil", count, (x, y) -> StrictMath.ceil(x));
        check("round", count, (x, y) -> StrictMath.round(x));
        check("toRadians", count, (x, y) -> StrictMath.toRadians(x));
        check("toDegrees", count, (x, y) -> StrictMath.toDegrees(x));
        check("atan2", count, StrictMath::atan2);
        check("hypot", count, StrictMath::hypot);
        check("tiny hypot", count, (x, y) -> StrictMath.hypot(x * Double.MIN_NORMAL, y * Double.MIN_NORMAL));
        check("pow", count, StrictMath::pow);
        check("IEEEremainder", count, StrictMath::IEEEremainder);
        check("copySign", count, StrictMath::copySign);
        check("nextAfter", count, StrictMath::nextAfter);
    }
}
