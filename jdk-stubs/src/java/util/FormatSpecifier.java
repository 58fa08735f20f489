package java.util;

import cortado.internal.Unsupported;

/** One `%[position$][flags][width][.precision]conversion` of a format string. */
final class FormatSpecifier {
    /** Each flag's bit is its index here. */
    private static final String FLAGS = "-#+ 0,(<";
    private static final int LEFT = 1, ALTERNATE = 2, PLUS = 4, SPACE = 8, ZEROS = 16, GROUP = 32, PARENTHESES =
            64, PREVIOUS = 128;

    private final String format;
    final int start;
    int end;
    FormatSpecifier next;

    int position;
    private int flags;
    private final int width;
    private int precision = -1;
    private final char conversion;
    private final boolean upperCase;

    /** The first of the format's specifiers, or null. */
    static FormatSpecifier parse(String format) {
        FormatSpecifier first = null;
        FormatSpecifier last = null;
        for (int at = format.indexOf('%'); at >= 0; at = format.indexOf('%', last.end)) {
            FormatSpecifier specifier = new FormatSpecifier(format, at);
            last = last == null ? (first = specifier) : (last.next = specifier);
        }
        return first;
    }

    private FormatSpecifier(String format, int start) {
        this.format = format;
        this.start = start;
        end = start + 1;
        position = number();
        if (position >= 0 && peek() == '$') {
            end++;
            if (position == 0) throw new IllegalFormatException("Illegal format argument index = 0");
        } else {
            position = 0;
            end = start + 1;
        }
        for (int flag; peek() < 'A' && (flag = FLAGS.indexOf(peek())) >= 0; end++) {
            if (has(1 << flag)) throw new DuplicateFormatFlagsException(flagText(1 << flag));
            flags |= 1 << flag;
        }
        width = number();
        if (peek() == '.') {
            end++;
            precision = number();
            if (precision < 0) throw unknown();
        }
        char letter = peek();
        upperCase = letter >= 'A' && letter <= 'Z';
        conversion = upperCase ? (char) (letter + 'a' - 'A') : letter;
        if (conversion != '%' && (conversion < 'a' || conversion > 'z')) throw unknown();
        end++;
        if (upperCase && "BHSCXEGAT".indexOf(letter) < 0) {
            throw new UnknownFormatConversionException(String.valueOf(letter));
        }
        check();
    }

    private IllegalFormatException unknown() {
        return new UnknownFormatConversionException(
                start + 1 < format.length() ? format.substring(start + 1, start + 2) : "%");
    }

    private char peek() { return end < format.length() ? format.charAt(end) : 0; }

    /** The number that comes next, or -1. */
    private int number() {
        long value = -1;
        for (char c; (c = peek()) >= '0' && c <= '9'; end++) {
            value = Math.max(value, 0) * 10 + c - '0';
            if (value > Integer.MAX_VALUE) throw new IllegalFormatWidthException(Integer.MIN_VALUE);
        }
        return (int) value;
    }

    private boolean has(int flag) { return (flags & flag) != 0; }
    boolean takesArgument() { return conversion != 'n' && conversion != '%'; }
    boolean repeatsArgument() { return has(PREVIOUS); }
    public String toString() { return format.substring(start, end); }

    private static String flagText(int flags) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < FLAGS.length(); i++) {
            if ((flags & 1 << i) != 0) text.append(FLAGS.charAt(i));
        }
        return text.toString();
    }

    // Which flags go with which conversion

    private void check() {
        switch (conversion) {
            case 's', 'b', 'h' -> {
                if (conversion != 's') refuse(ALTERNATE);
                needWidthFor(LEFT);
                refuse(PLUS | SPACE | ZEROS | GROUP | PARENTHESES);
            }
            case 'c' -> {
                refusePrecision();
                refuse(~(LEFT | PREVIOUS));
                needWidthFor(LEFT);
            }
            case 'd', 'o', 'x' -> {
                checkNumeric();
                refusePrecision();
                refuse(conversion == 'd' ? ALTERNATE : GROUP);
            }
            case 'e', 'f', 'g', 'a' -> {
                checkNumeric();
                refuse(conversion == 'a' ? GROUP | PARENTHESES : conversion == 'e' ? GROUP
                        : conversion == 'g' ? ALTERNATE : 0);
            }
            case '%', 'n' -> {
                refusePrecision();
                if (conversion == 'n' && width >= 0) throw new IllegalFormatWidthException(width);
                if (has(conversion == 'n' ? ~0 : ~LEFT)) throw new IllegalFormatFlagsException(flagText(flags));
                needWidthFor(LEFT);
            }
            case 't' -> {
                if (Character.isLetter(peek())) throw Unsupported.feature("Formatting dates and times");
                throw new UnknownFormatConversionException(format.substring(end - 1, end));
            }
            default -> throw new UnknownFormatConversionException(String.valueOf(conversion));
        }
    }

    private void checkNumeric() {
        needWidthFor(LEFT | ZEROS);
        if (has(PLUS) && has(SPACE) || has(LEFT) && has(ZEROS)) {
            // A JDK counts upper case among the flags.
            String left = flagText(flags & LEFT) + (upperCase ? "^" : "");
            throw new IllegalFormatFlagsException(left + flagText(flags & ~LEFT));
        }
    }

    private void refuse(int unwanted) {
        if (has(unwanted)) throw new FormatFlagsConversionMismatchException(flagText(flags & unwanted), conversion);
    }

    private void refusePrecision() {
        if (precision >= 0) throw new IllegalFormatPrecisionException(precision);
    }

    private void needWidthFor(int padding) {
        if (width < 0 && has(padding)) throw new MissingFormatWidthException(toString());
    }

    // Converting

    String apply(Object argument, Locale locale) {
        String text = argument == null && takesArgument() && conversion != 'b'
                ? cut("null") : convert(argument, locale);
        if (upperCase) text = text.toUpperCase(locale);
        if (text.length() >= width) return text;
        String padding = " ".repeat(width - text.length());
        return has(LEFT) ? text.concat(padding) : padding.concat(text);
    }

    private String cut(String text) {
        return precision >= 0 && precision < text.length() ? text.substring(0, precision) : text;
    }

    private IllegalFormatException mismatch(Object argument) {
        return new IllegalFormatConversionException(conversion, argument.getClass());
    }

    private String convert(Object argument, Locale locale) {
        return switch (conversion) {
            case 'n' -> System.lineSeparator();
            case '%' -> "%";
            case 'b' -> cut(String.valueOf(argument instanceof Boolean value ? (boolean) value : argument != null));
            case 'h' -> cut(Integer.toHexString(argument.hashCode()));
            case 's' -> {
                refuse(ALTERNATE);
                yield cut(String.valueOf((Object) argument.toString()));
            }
            case 'c' -> character(argument);
            case 'd', 'o', 'x' -> integer(argument, locale);
            default -> floating(argument, locale);
        };
    }

    private String character(Object argument) {
        if (argument instanceof Character) return argument.toString();
        if (bitsOf(argument) > Integer.SIZE) throw mismatch(argument);
        int codePoint = ((Number) argument).intValue();
        if (!Character.isValidCodePoint(codePoint)) throw new IllegalFormatCodePointException(codePoint);
        return Character.toString(codePoint);
    }

    private int bitsOf(Object argument) {
        if (argument instanceof Integer) return Integer.SIZE;
        if (argument instanceof Long) return Long.SIZE;
        if (argument instanceof Short) return Short.SIZE;
        if (argument instanceof Byte) return Byte.SIZE;
        throw mismatch(argument);
    }

    private String integer(Object argument, Locale locale) {
        int bits = bitsOf(argument);
        long value = ((Number) argument).longValue();
        if (conversion == 'd') {
            String text = Long.toString(value);
            return flags == 0 ? text : signed(value < 0, "", grouped(value < 0 ? text.substring(1) : text, locale));
        }
        refuse(PLUS | SPACE | PARENTHESES);
        value &= -1L >>> Long.SIZE - bits;
        String prefix = !has(ALTERNATE) ? "" : conversion == 'x' ? "0x" : "0";
        return signed(false, prefix, conversion == 'x' ? Long.toHexString(value) : Long.toOctalString(value));
    }

    private String grouped(String digits, Locale locale) {
        if (!has(GROUP)) return digits;
        StringBuilder text = new StringBuilder(digits);
        for (int i = digits.length() - 3; i > 0; i -= 3) text.insert(i, locale.groupSeparator());
        return text.toString();
    }

    private String signed(boolean negative, String prefix, String magnitude) {
        String before = negative ? has(PARENTHESES) ? "(" : "-" : has(PLUS) ? "+" : has(SPACE) ? " " : "";
        String after = negative && has(PARENTHESES) ? ")" : "";
        int missing = width - before.length() - prefix.length() - magnitude.length() - after.length();
        boolean padded = has(ZEROS) && missing > 0 && !magnitude.equals("Infinity");
        return before + prefix + (padded ? "0".repeat(missing) : "") + magnitude + after;
    }

    private String floating(Object argument, Locale locale) {
        if (!(argument instanceof Double || argument instanceof Float)) throw mismatch(argument);
        double value = ((Number) argument).doubleValue();
        if (value != value) return "NaN";
        boolean negative = Double.doubleToRawLongBits(value) < 0;
        double size = negative ? -value : value;
        if (size == Double.POSITIVE_INFINITY) return signed(negative, "", "Infinity");
        if (conversion == 'a') {
            if (precision >= 0) throw Unsupported.feature("A precision for %a");
            return signed(negative, "0x", Double.toHexString(size).substring(2));
        }
        Decimal decimal = new Decimal(size);
        int decimals = precision < 0 ? 6 : precision;
        boolean scientific = conversion == 'e';
        if (conversion == 'g') {
            int significant = Math.max(decimals, 1);
            decimal.round(significant);
            scientific = decimal.point <= -4 || decimal.point > significant;
            decimals = significant - (scientific ? 1 : decimal.point);
        }
        decimal.round(decimals + (scientific ? 1 : decimal.point));
        int point = scientific ? 1 : decimal.point;
        StringBuilder text = new StringBuilder(grouped(point > 0 ? decimal.digits(0, point) : "0", locale));
        if (decimals > 0 || has(ALTERNATE)) text.append(locale.decimalSeparator());
        text.append(decimal.digits(point, point + decimals));
        if (scientific) {
            int exponent = Math.abs(decimal.point - 1);
            text.append(decimal.point < 1 ? "e-" : "e+").append(exponent < 10 ? "0" : "").append(exponent);
        }
        return flags == 0 && !negative ? text.toString() : signed(negative, "", text.toString());
    }

    /** The digits of Double.toString, which is what printf rounds: 0.125 becomes 0.13, and 1.005 becomes 1.01. */
    private static final class Decimal {
        private final char[] digits;
        private int count;
        /** How many digits come before the decimal point. */
        int point;

        Decimal(double value) {
            String text = Double.toString(value);
            int e = text.indexOf('E');
            digits = new char[e < 0 ? text.length() : e];
            point = text.indexOf('.') + (e < 0 ? 0 : Integer.parseInt(text.substring(e + 1)));
            for (int i = 0; i < digits.length; i++) {
                char c = text.charAt(i);
                if (c == '0' && count == 0 && value != 0) point--;
                else if (c != '.') digits[count++] = c;
            }
        }

        void round(int kept) {
            if (kept >= count) return;
            boolean up = kept >= 0 && digits[kept] >= '5';
            count = Math.max(kept, 0);
            if (!up) return;
            while (count > 0 && digits[count - 1] == '9') count--;
            if (count == 0) {
                digits[count++] = '0';
                point++;
            }
            digits[count - 1]++;
        }

        String digits(int from, int to) {
            char[] part = new char[to - from];
            for (int i = from; i < to; i++) part[i - from] = i >= 0 && i < count ? digits[i] : '0';
            return new String(part);
        }
    }
}
