package java.lang;

import cortado.internal.Natives;
import cortado.internal.Unsupported;
import java.io.Serializable;
import java.util.Objects;

/** The box of a char, and Unicode's properties of characters. ASCII is answered here and the rest by the VM. */
public final class Character implements Serializable, Comparable<Character> {
    private static final long serialVersionUID = 3786198910865385080L;

    public static final char MIN_VALUE = 0;
    public static final char MAX_VALUE = 0xFFFF;
    public static final int MIN_RADIX = 2;
    public static final int MAX_RADIX = 36;
    public static final int SIZE = 16;
    public static final int BYTES = 2;
    public static final char MIN_HIGH_SURROGATE = 0xD800;
    public static final char MAX_HIGH_SURROGATE = 0xDBFF;
    public static final char MIN_LOW_SURROGATE = 0xDC00;
    public static final char MAX_LOW_SURROGATE = 0xDFFF;
    public static final char MIN_SURROGATE = MIN_HIGH_SURROGATE;
    public static final char MAX_SURROGATE = MAX_LOW_SURROGATE;
    public static final int MIN_CODE_POINT = 0;
    public static final int MIN_SUPPLEMENTARY_CODE_POINT = 0x10000;
    public static final int MAX_CODE_POINT = 0x10FFFF;
    public static final Class<Character> TYPE = Class.getPrimitiveClass("char");

    // Unicode's general categories, as getType gives them.
    public static final byte UNASSIGNED = 0;
    public static final byte UPPERCASE_LETTER = 1;
    public static final byte LOWERCASE_LETTER = 2;
    public static final byte TITLECASE_LETTER = 3;
    public static final byte MODIFIER_LETTER = 4;
    public static final byte OTHER_LETTER = 5;
    public static final byte NON_SPACING_MARK = 6;
    public static final byte ENCLOSING_MARK = 7;
    public static final byte COMBINING_SPACING_MARK = 8;
    public static final byte DECIMAL_DIGIT_NUMBER = 9;
    public static final byte LETTER_NUMBER = 10;
    public static final byte OTHER_NUMBER = 11;
    public static final byte SPACE_SEPARATOR = 12;
    public static final byte LINE_SEPARATOR = 13;
    public static final byte PARAGRAPH_SEPARATOR = 14;
    public static final byte CONTROL = 15;
    public static final byte FORMAT = 16;
    public static final byte PRIVATE_USE = 18;
    public static final byte SURROGATE = 19;
    public static final byte DASH_PUNCTUATION = 20;
    public static final byte START_PUNCTUATION = 21;
    public static final byte END_PUNCTUATION = 22;
    public static final byte CONNECTOR_PUNCTUATION = 23;
    public static final byte OTHER_PUNCTUATION = 24;
    public static final byte MATH_SYMBOL = 25;
    public static final byte CURRENCY_SYMBOL = 26;
    public static final byte MODIFIER_SYMBOL = 27;
    public static final byte OTHER_SYMBOL = 28;
    public static final byte INITIAL_QUOTE_PUNCTUATION = 29;
    public static final byte FINAL_QUOTE_PUNCTUATION = 30;

    private static final int ASCII_END = 0x80;
    /** From an ASCII letter to its full-width form. */
    private static final int FULL_WIDTH_SHIFT = 0xFF21 - 'A';

    /** Boxing an ASCII character always gives the same object (JLS 5.1.7). */
    private static final Character[] CACHE = new Character[ASCII_END];

    static {
        for (char c = 0; c < ASCII_END; c++) CACHE[c] = new Character(c);
    }

    private final char value;

    public Character(char value) { this.value = value; }

    public static Character valueOf(char c) { return c < ASCII_END ? CACHE[c] : new Character(c); }
    public static String toString(char c) { return String.valueOf(c); }
    public static String toString(int codePoint) { return new String(toChars(codePoint)); }
    public static int hashCode(char c) { return c; }
    public static int compare(char a, char b) { return a - b; }
    public static char reverseBytes(char c) { return (char) (c << 8 | c >> 8); }

    public char charValue() { return value; }
    public String toString() { return String.valueOf(value); }
    public int hashCode() { return value; }
    public boolean equals(Object other) { return other instanceof Character && value == ((Character) other).value; }
    public int compareTo(Character other) { return value - other.value; }

    // Properties

    public static int getType(int c) { return Natives.characterCategory(c); }
    public static boolean isDefined(int c) { return getType(c) != UNASSIGNED; }

    public static boolean isDigit(int c) {
        return c < ASCII_END ? c >= '0' && c <= '9' : getType(c) == DECIMAL_DIGIT_NUMBER;
    }

    public static boolean isLowerCase(int c) { return c < ASCII_END ? c >= 'a' && c <= 'z' : Natives.isLowercase(c); }
    public static boolean isUpperCase(int c) { return c < ASCII_END ? c >= 'A' && c <= 'Z' : Natives.isUppercase(c); }
    public static boolean isTitleCase(int c) { return getType(c) == TITLECASE_LETTER; }
    public static boolean isAlphabetic(int c) { return c < ASCII_END ? isLetter(c) : Natives.isAlphabetic(c); }
    public static boolean isLetterOrDigit(int c) { return isLetter(c) || isDigit(c); }
    public static boolean isSpaceChar(int c) { return hasType(c, SPACE_SEPARATOR, PARAGRAPH_SEPARATOR); }
    public static boolean isISOControl(int c) { return c >= 0 && c < ' ' || c >= 0x7F && c <= 0x9F; }

    public static boolean isLetter(int c) {
        return c < ASCII_END ? (c | 0x20) >= 'a' && (c | 0x20) <= 'z' : hasType(c, UPPERCASE_LETTER, OTHER_LETTER);
    }

    public static boolean isWhitespace(int c) {
        if (c < ASCII_END) return c <= ' ' && (c >= 0x1C || c >= '\t' && c <= '\r');
        boolean nonBreaking = c == 0xA0 || c == 0x2007 || c == 0x202F;
        return !nonBreaking && isSpaceChar(c);
    }

    public static boolean isIdentifierIgnorable(int c) {
        return isISOControl(c) ? !isWhitespace(c) : getType(c) == FORMAT;
    }

    public static boolean isJavaIdentifierStart(int c) {
        if (isLetter(c)) return true;
        int type = getType(c);
        return type == LETTER_NUMBER || type == CURRENCY_SYMBOL || type == CONNECTOR_PUNCTUATION;
    }

    public static boolean isJavaIdentifierPart(int c) {
        if (isDigit(c) || isJavaIdentifierStart(c) || isIdentifierIgnorable(c)) return true;
        return getType(c) == NON_SPACING_MARK || getType(c) == COMBINING_SPACING_MARK;
    }

    private static boolean hasType(int c, int first, int last) {
        int type = getType(c);
        return type >= first && type <= last;
    }

    public static int toLowerCase(int c) {
        return c >= ASCII_END ? Natives.toLowerCase(c) : c >= 'A' && c <= 'Z' ? c + 32 : c;
    }

    public static int toUpperCase(int c) {
        return c >= ASCII_END ? Natives.toUpperCase(c) : c >= 'a' && c <= 'z' ? c - 32 : c;
    }

    public static boolean isSpace(char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\f' || c == '\r'; }

    public static boolean isIdeographic(int c) {
        return c >= 0x3006 && isValidCodePoint(c) && toString(c).matches("\\p{IsIdeographic}");
    }

    public static char toTitleCase(char c) { return (char) toTitleCase((int) c); }

    /** Only the Latin digraphs, each between its two other cases, and Georgian differ from upper case. */
    public static int toTitleCase(int c) {
        int upper = toUpperCase(c);
        if (getType(upper + 1) == TITLECASE_LETTER && toLowerCase(upper + 1) == toLowerCase(c)) return upper + 1;
        return c >= 0x10D0 && c <= 0x10FF ? c : upper;
    }

    public static int digit(int c, int radix) {
        int value = digitValue(c);
        return radix >= MIN_RADIX && radix <= MAX_RADIX && value < radix ? value : -1;
    }

    private static int digitValue(int c) {
        if (c >= '0' && c <= '9') return c - '0';
        int letter = (c < ASCII_END ? c : c - FULL_WIDTH_SHIFT) | 0x20;
        if (letter >= 'a' && letter <= 'z') return letter - 'a' + 10;
        if (!isDigit(c)) return -1;
        // Unicode lays out decimal digits in runs of ten, each from zero to nine.
        int zero = c;
        while (isDigit(zero - 1)) zero--;
        return (c - zero) % 10;
    }

    /** Knows digits and Latin letters. Other numerals, such as Roman ones, need data that only a JDK has. */
    public static int getNumericValue(int c) {
        if (c >= ASCII_END && hasType(c, LETTER_NUMBER, OTHER_NUMBER)) {
            throw Unsupported.feature("The numeric value of U+" + Integer.toHexString(c).toUpperCase());
        }
        return digitValue(c);
    }

    public static char forDigit(int digit, int radix) {
        if (radix < MIN_RADIX || radix > MAX_RADIX || digit < 0 || digit >= radix) return 0;
        return (char) (digit < 10 ? '0' + digit : 'a' + digit - 10);
    }

    public static boolean isDefined(char c) { return isDefined((int) c); }
    public static boolean isDigit(char c) { return isDigit((int) c); }
    public static boolean isLetter(char c) { return isLetter((int) c); }
    public static boolean isLetterOrDigit(char c) { return isLetterOrDigit((int) c); }
    public static boolean isLowerCase(char c) { return isLowerCase((int) c); }
    public static boolean isUpperCase(char c) { return isUpperCase((int) c); }
    public static boolean isTitleCase(char c) { return isTitleCase((int) c); }
    public static boolean isSpaceChar(char c) { return isSpaceChar((int) c); }
    public static boolean isWhitespace(char c) { return isWhitespace((int) c); }
    public static boolean isISOControl(char c) { return isISOControl((int) c); }
    public static boolean isIdentifierIgnorable(char c) { return isIdentifierIgnorable((int) c); }
    public static boolean isJavaIdentifierStart(char c) { return isJavaIdentifierStart((int) c); }
    public static boolean isJavaIdentifierPart(char c) { return isJavaIdentifierPart((int) c); }
    public static char toLowerCase(char c) { return (char) toLowerCase((int) c); }
    public static char toUpperCase(char c) { return (char) toUpperCase((int) c); }
    public static int getType(char c) { return getType((int) c); }
    public static int getNumericValue(char c) { return getNumericValue((int) c); }
    public static int digit(char c, int radix) { return digit((int) c, radix); }

    // UTF-16

    public static boolean isValidCodePoint(int c) { return c >= 0 && c <= MAX_CODE_POINT; }
    public static boolean isBmpCodePoint(int c) { return c >>> 16 == 0; }
    public static boolean isSupplementaryCodePoint(int c) { return c > MAX_VALUE && c <= MAX_CODE_POINT; }
    public static boolean isHighSurrogate(char c) { return c >= MIN_HIGH_SURROGATE && c <= MAX_HIGH_SURROGATE; }
    public static boolean isLowSurrogate(char c) { return c >= MIN_LOW_SURROGATE && c <= MAX_LOW_SURROGATE; }
    public static boolean isSurrogate(char c) { return c >= MIN_SURROGATE && c <= MAX_SURROGATE; }
    public static boolean isSurrogatePair(char high, char low) { return isHighSurrogate(high) && isLowSurrogate(low); }
    public static int charCount(int c) { return c > MAX_VALUE ? 2 : 1; }

    public static char highSurrogate(int c) {
        return (char) (MIN_HIGH_SURROGATE + (c - MIN_SUPPLEMENTARY_CODE_POINT >>> 10));
    }

    public static char lowSurrogate(int c) { return (char) (MIN_LOW_SURROGATE + (c & 0x3FF)); }

    public static int toCodePoint(char high, char low) {
        return MIN_SUPPLEMENTARY_CODE_POINT + (high - MIN_HIGH_SURROGATE << 10) + low - MIN_LOW_SURROGATE;
    }

    public static char[] toChars(int c) {
        if (isBmpCodePoint(c)) return new char[] {(char) c};
        if (isValidCodePoint(c)) return new char[] {highSurrogate(c), lowSurrogate(c)};
        throw new IllegalArgumentException("Not a valid Unicode code point: 0x" + Integer.toHexString(c).toUpperCase());
    }

    public static int codePointAt(CharSequence text, int index) {
        char c = text.charAt(index);
        boolean paired = isHighSurrogate(c) && index + 1 < text.length() && isLowSurrogate(text.charAt(index + 1));
        return paired ? toCodePoint(c, text.charAt(index + 1)) : c;
    }

    public static int codePointAt(char[] chars, int index) {
        char c = chars[index];
        return index + 1 < chars.length && isSurrogatePair(c, chars[index + 1]) ? toCodePoint(c, chars[index + 1]) : c;
    }

    public static int codePointCount(char[] chars, int offset, int count) {
        return codePointCount(new String(chars, offset, count), 0, count);
    }

    public static int codePointBefore(CharSequence text, int index) {
        char c = text.charAt(index - 1);
        boolean paired = isLowSurrogate(c) && index > 1 && isHighSurrogate(text.charAt(index - 2));
        return paired ? toCodePoint(text.charAt(index - 2), c) : c;
    }

    public static int codePointCount(CharSequence text, int begin, int end) {
        Objects.checkFromToIndex(begin, end, text.length());
        int count = 0;
        for (int i = begin; i < end; i += charCount(codePointAt(text, i))) count++;
        return count;
    }

    public static int offsetByCodePoints(CharSequence text, int index, int offset) {
        if (index < 0 || index > text.length()) throw new IndexOutOfBoundsException();
        for (; offset > 0 && index < text.length(); offset--) index += charCount(codePointAt(text, index));
        for (; offset < 0 && index > 0; offset++) index -= charCount(codePointBefore(text, index));
        if (offset != 0) throw new IndexOutOfBoundsException();
        return index;
    }
}
