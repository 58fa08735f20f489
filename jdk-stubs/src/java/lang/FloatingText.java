package java.lang;

import cortado.internal.Natives;

/** Checks the syntax of floating-point text, and reads and writes its hexadecimal form. */
final class FloatingText {
    private static final int MAX_EXPONENT = 100_000_000;

    private FloatingText() {}

    /** Parses a double, or with `single` the float nearest to the text. */
    static double parse(String original, boolean single) {
        String text = original.trim();
        if (text.isEmpty()) throw new NumberFormatException("empty String");
        double sign = text.charAt(0) == '-' ? -1 : 1;
        String number = text.substring(sign < 0 || text.charAt(0) == '+' ? 1 : 0);
        if (number.equals("NaN")) return Double.NaN;
        if (number.equals("Infinity")) return sign * Double.POSITIVE_INFINITY;

        boolean hex = number.startsWith("0x") || number.startsWith("0X");
        int start = hex ? 2 : 0;
        int radix = hex ? 16 : 10;
        int end = skipDigits(number, start, radix);
        int digits = end - start;
        if (number.startsWith(".", end)) {
            end = skipDigits(number, end + 1, radix);
            digits = end - start - 1;
            if (number.startsWith(".", end)) throw new NumberFormatException("multiple points");
        }
        int mantissaEnd = end;
        boolean valid = digits > 0 && !hex;
        if (digits > 0 && isOneOf(number, end, hex ? "pP" : "eE")) {
            int exponentStart = isOneOf(number, end + 1, "+-") ? end + 2 : end + 1;
            end = skipDigits(number, exponentStart, 10);
            valid = end > exponentStart;
        }
        if (!valid || number.length() != (isOneOf(number, end, "fFdD") ? end + 1 : end)) {
            throw IntegerText.malformed(original, 10);
        }
        if (hex) {
            return sign * parseHex(number.substring(2, mantissaEnd), number.substring(mantissaEnd + 1, end), single);
        }
        return sign * Natives.parseDecimal(number.substring(0, end), single);
    }

    private static boolean isOneOf(String text, int index, String choices) {
        return index < text.length() && choices.indexOf(text.charAt(index)) >= 0;
    }

    private static int skipDigits(String text, int index, int radix) {
        for (; index < text.length(); index++) {
            char c = text.charAt(index);
            if ((c < '0' || c > '9') && (radix == 10 || c > 'f' || Character.digit(c, radix) < 0)) break;
        }
        return index;
    }

    private static double parseHex(String mantissa, String exponentText, boolean single) {
        long exponent = (long) Math.clamp(Natives.parseDecimal(exponentText, false), -MAX_EXPONENT, MAX_EXPONENT);
        long bits = 0;
        boolean fraction = false;
        for (char c : mantissa.toCharArray()) {
            if (c == '.') {
                fraction = true;
                continue;
            }
            if (fraction) exponent -= 4;
            if (bits < 1L << 58) {
                bits = bits << 4 | Character.digit(c, 16);
            } else {
                // A digit that does not fit matters only for breaking a tie.
                if (c != '0') bits |= 1;
                exponent += 4;
            }
        }
        // Rounds once, to the precision that the result has even when it is subnormal.
        int length = Long.SIZE - Long.numberOfLeadingZeros(bits);
        long excess = single ? Math.max(length - 24, -149 - exponent) : Math.max(length - 53, -1074 - exponent);
        if (excess > length) return 0;
        if (excess > 0) {
            bits = bits + (1L << excess - 1) - 1 + (bits >> excess & 1) >> excess;
            exponent += excess;
        }
        return Math.scalb((double) bits, (int) exponent);
    }

    static String toHex(double value) {
        if (!Double.isFinite(value)) return Double.toString(value);
        long bits = Double.doubleToRawLongBits(value);
        String sign = bits < 0 ? "-" : "";
        if (value == 0) return sign + "0x0.0p0";
        String fraction = Long.toHexString(bits & (1L << 52) - 1 | 1L << 52).substring(1);
        int end = fraction.length();
        while (end > 1 && fraction.charAt(end - 1) == '0') end--;
        int exponent = Math.getExponent(value);
        String lead = exponent < Double.MIN_EXPONENT ? "0x0." : "0x1.";
        return sign + lead + fraction.substring(0, end) + "p" + Math.max(exponent, Double.MIN_EXPONENT);
    }
}
