package java.util;

/** Converts between bytes and hexadecimal text. */
public final class HexFormat {
    private final String delimiter;
    private final String prefix;
    private final String suffix;
    private final boolean upperCase;

    private HexFormat(String delimiter, String prefix, String suffix, boolean upperCase) {
        this.delimiter = Objects.requireNonNull(delimiter, "delimiter");
        this.prefix = Objects.requireNonNull(prefix, "prefix");
        this.suffix = Objects.requireNonNull(suffix, "suffix");
        this.upperCase = upperCase;
    }

    public static HexFormat of() { return ofDelimiter(""); }
    public static HexFormat ofDelimiter(String delimiter) { return new HexFormat(delimiter, "", "", false); }
    public HexFormat withDelimiter(String delimiter) { return new HexFormat(delimiter, prefix, suffix, upperCase); }
    public HexFormat withPrefix(String prefix) { return new HexFormat(delimiter, prefix, suffix, upperCase); }
    public HexFormat withSuffix(String suffix) { return new HexFormat(delimiter, prefix, suffix, upperCase); }
    public HexFormat withUpperCase() { return new HexFormat(delimiter, prefix, suffix, true); }
    public HexFormat withLowerCase() { return new HexFormat(delimiter, prefix, suffix, false); }

    public String toHexDigits(byte value) { return toHexDigits(value, 2); }
    public String toHexDigits(char value) { return toHexDigits(value, 4); }
    public String toHexDigits(short value) { return toHexDigits(value, 4); }
    public String toHexDigits(int value) { return toHexDigits(value, 8); }
    public String toHexDigits(long value) { return toHexDigits(value, 16); }

    public String toHexDigits(long value, int digits) {
        if (digits < 0 || digits > 16) throw new IllegalArgumentException("number of digits: " + digits);
        String alphabet = upperCase ? "0123456789ABCDEF" : "0123456789abcdef";
        char[] chars = new char[digits];
        for (int i = digits - 1; i >= 0; i--, value >>= 4) chars[i] = alphabet.charAt((int) value & 15);
        return new String(chars);
    }

    public String formatHex(byte[] bytes) { return formatHex(bytes, 0, bytes.length); }

    public String formatHex(byte[] bytes, int from, int to) {
        Objects.checkFromToIndex(from, to, bytes.length);
        StringJoiner text = new StringJoiner(delimiter);
        for (int i = from; i < to; i++) text.add(prefix + toHexDigits(bytes[i]) + suffix);
        return text.toString();
    }

    public static boolean isHexDigit(int c) { return c < 128 && Character.digit(c, 16) >= 0; }

    public static int fromHexDigit(int c) {
        if (!isHexDigit(c)) throw new NumberFormatException("not a hexadecimal digit: \"" + (char) c + "\" = " + c);
        return Character.digit(c, 16);
    }

    public byte[] parseHex(CharSequence source) {
        if (source.isEmpty()) return new byte[0];
        String text = source + delimiter;
        int stride = prefix.length() + 2 + suffix.length() + delimiter.length();
        if (text.length() % stride != 0) {
            throw new IllegalArgumentException(stride == 2 ? "string length not even: " + text.length()
                    : "extra or missing delimiters or values consisting of prefix, two hexadecimal digits, and suffix");
        }
        byte[] bytes = new byte[text.length() / stride];
        for (int i = 0, at = prefix.length(); i < bytes.length; i++, at += stride) {
            if (!text.startsWith(prefix, i * stride) || !text.startsWith(suffix + delimiter, at + 2)) {
                throw new IllegalArgumentException("wrong prefix, suffix or delimiter near index " + i * stride);
            }
            bytes[i] = (byte) (fromHexDigit(text.charAt(at)) << 4 | fromHexDigit(text.charAt(at + 1)));
        }
        return bytes;
    }
}
