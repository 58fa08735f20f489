package java.lang;

/** Converts between whole numbers and text, for ints and longs alike. `minimum` is the type's smallest value. */
final class IntegerText {
    private static final String DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz";

    private IntegerText() {}

    static String format(long value, int radix) {
        if (radix < Character.MIN_RADIX || radix > Character.MAX_RADIX) radix = 10;
        byte[] text = new byte[radix < 10 ? 65 : 20];
        int start = text.length;
        long rest = value < 0 ? value : -value;
        do {
            text[--start] = (byte) DIGITS.charAt((int) -(rest % radix));
            rest /= radix;
        } while (rest != 0);
        if (value < 0) text[--start] = '-';
        return String.copyOf(text, String.LATIN1, start, text.length - start);
    }

    static long parse(String text, int radix, long minimum) {
        check(text, radix);
        char sign = text.charAt(0);
        int start = (sign == '-' || sign == '+') && text.length() > 1 ? 1 : 0;
        // The sum is kept negative, because there is one more negative value than positive ones.
        long limit = sign == '-' ? minimum : minimum + 1;
        long lastSafe = limit / radix;
        long sum = 0;
        for (int i = start, length = text.length(); i < length; i++) {
            char c = text.charAt(i);
            int digit = c <= '9' ? c - '0' : Character.digit(c, radix);
            if (digit < 0 || digit >= radix || sum < lastSafe) throw malformed(text, radix);
            sum *= radix;
            if (sum < limit + digit) throw malformed(text, radix);
            sum -= digit;
        }
        return sign == '-' ? sum : -sum;
    }

    static long parseUnsigned(String text, int radix, int bits) {
        check(text, radix);
        if (text.charAt(0) == '-') {
            throw new NumberFormatException("Illegal leading minus sign on unsigned string " + text + ".");
        }
        long maximum = -1L >>> -bits;
        long sum = 0;
        for (int i = text.charAt(0) == '+' && text.length() > 1 ? 1 : 0; i < text.length(); i++) {
            int digit = Character.digit(text.charAt(i), radix);
            if (digit < 0) throw malformed(text, radix);
            if (Long.compareUnsigned(sum, Long.divideUnsigned(maximum - digit, radix)) > 0) {
                String type = bits == Integer.SIZE ? "int" : "long";
                throw new NumberFormatException("String value " + text + " exceeds range of unsigned " + type + ".");
            }
            sum = sum * radix + digit;
        }
        return sum;
    }

    /** Parses a literal whose prefix gives the radix: `0x` or `#` for 16, `0` for 8. */
    static long decode(String text, long minimum) {
        if (text.isEmpty()) throw new NumberFormatException("Zero length string");
        String sign = text.startsWith("-") ? "-" : "";
        String digits = text.substring(text.startsWith("+") ? 1 : sign.length());
        int prefix = 0;
        int radix = 10;
        if (digits.startsWith("0x") || digits.startsWith("0X") || digits.startsWith("#")) {
            prefix = digits.startsWith("#") ? 1 : 2;
            radix = 16;
        } else if (digits.startsWith("0") && digits.length() > 1) {
            prefix = 1;
            radix = 8;
        }
        if (digits.startsWith("-", prefix) || digits.startsWith("+", prefix)) {
            throw new NumberFormatException("Sign character in wrong position");
        }
        return parse(sign + digits.substring(prefix), radix, minimum);
    }

    private static void check(String text, int radix) {
        if (text == null) throw new NumberFormatException("Cannot parse null string");
        if (radix < 2) throw new NumberFormatException("radix " + radix + " less than Character.MIN_RADIX");
        if (radix > 36) throw new NumberFormatException("radix " + radix + " greater than Character.MAX_RADIX");
        if (text.isEmpty()) throw malformed(text, radix);
    }

    static NumberFormatException malformed(String text, int radix) {
        return new NumberFormatException(
                "For input string: \"" + text + "\"" + (radix == 10 ? "" : " under radix " + radix));
    }
}
