import java.util.List;
import java.util.Locale;
import java.util.Scanner;
import java.util.function.DoubleUnaryOperator;

public class Numerics {
    static double integrate(DoubleUnaryOperator function, double from, double to) {
        double step = (to - from) / 100;
        double sum = 0;
        for (int i = 0; i < 100; i++) sum += function.applyAsDouble(from + (i + 0.5) * step);
        return sum * step;
    }

    public static void main(String[] args) {
        List<DoubleUnaryOperator> functions =
                List.of(StrictMath::sin, StrictMath::cos, StrictMath::tan, StrictMath::log, StrictMath::log10,
                        StrictMath::exp, StrictMath::cbrt, StrictMath::sinh, StrictMath::cosh, StrictMath::tanh,
                        StrictMath::atan, x -> StrictMath.hypot(x, 3), x -> StrictMath.pow(x, -9.5));
        for (DoubleUnaryOperator function : functions) {
            long bits = 0;
            for (double x = 0.01; x < 30; x += 0.013)
                bits = 31 * bits + Double.doubleToLongBits(function.applyAsDouble(x));
            double area = integrate(function, 0.5, 10);
            System.out.printf("%s %s %e %g %,.3f %x%n", area, (float) area, area, area, area, bits);
        }
        System.out.println(Math.log10(1000) + " " + Math.log10(5) + " " + Math.pow(2, 0.5) + " " + Math.rint(2.5) + " "
                + Math.round(-2.5) + " " + Math.ulp(1f));
        System.out.println(String.format(Locale.GERMANY, "%,.2f", 1234567.891) + " "
                + new Scanner("1.234,5").useLocale(Locale.GERMANY).nextDouble());
    }
}
