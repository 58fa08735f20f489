package java.lang;

import cortado.internal.Codec;
import cortado.internal.Natives;
import cortado.internal.Pieces;
import java.io.Serializable;
import java.io.UnsupportedEncodingException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Formatter;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Immutable text. Equal strings have equal bytes, because Latin-1 is used whenever every character fits it. */
public final class String implements Serializable, Comparable<String>, CharSequence {
    private static final long serialVersionUID = -6849794470754667710L;

    /** A coder is also the shift from a character index to a byte index. */
    static final byte LATIN1 = 0;
    static final byte UTF16 = 1;

    public static final Comparator<String> CASE_INSENSITIVE_ORDER = new CaseInsensitiveComparator();

    final transient byte[] value;
    final transient byte coder;
    private transient int hash;

    /** Takes over `value`, which must already be as compact as it can be. */
    String(byte[] value, byte coder) {
        this.value = value;
        this.coder = coder;
    }

    public String() { this(""); }
    public String(String original) { this(original.value, original.coder); }
    public String(StringBuilder text) { this(text.toString()); }
    public String(StringBuffer text) { this(text.toString()); }
    public String(char[] chars) { this(chars, 0, chars.length); }
    public String(int[] codePoints, int offset, int count) { this(ofCodePoints(codePoints, offset, count)); }
    public String(byte[] bytes) { this(bytes, 0, bytes.length); }
    public String(byte[] bytes, int offset, int count) { this(bytes, offset, count, Charset.defaultCharset()); }
    public String(byte[] bytes, Charset charset) { this(bytes, 0, bytes.length, charset); }

    public String(byte[] bytes, String charset) throws UnsupportedEncodingException {
        this(bytes, Codec.named(charset));
    }

    public String(byte[] bytes, int offset, int count, Charset charset) { this(decode(bytes, offset, count, charset)); }

    public String(byte[] bytes, int offset, int count, String charset) throws UnsupportedEncodingException {
        this(bytes, offset, count, Codec.named(charset));
    }

    public String(char[] chars, int offset, int count) {
        checkOffsetCount(offset, count, chars.length);
        byte[] bytes = new byte[count];
        int allBits = 0;
        for (int i = 0; i < count; i++) {
            char c = chars[offset + i];
            allBits |= c;
            bytes[i] = (byte) c;
        }
        if (allBits > 0xFF) {
            bytes = StringUTF16.allocate(count);
            for (int i = 0; i < count; i++) StringUTF16.putChar(bytes, i, chars[offset + i]);
        }
        value = bytes;
        coder = allBits > 0xFF ? UTF16 : LATIN1;
    }

    /** Copies `count` characters out of an array in the given coding. */
    static String copyOf(byte[] source, byte coder, int from, int count) {
        if (coder == UTF16) {
            byte[] latin1 = StringUTF16.compress(source, from, count);
            if (latin1 != null) return new String(latin1, LATIN1);
        }
        byte[] bytes = new byte[count << coder];
        System.arraycopy(source, from << coder, bytes, 0, bytes.length);
        return new String(bytes, coder);
    }

    private static String ofCodePoints(int[] codePoints, int offset, int count) {
        checkOffsetCount(offset, count, codePoints.length);
        StringBuilder text = new StringBuilder(count);
        for (int i = 0; i < count; i++) text.appendCodePoint(codePoints[offset + i]);
        return text.toString();
    }

    private static String decode(byte[] bytes, int offset, int count, Charset charset) {
        checkOffsetCount(offset, count, bytes.length);
        return Codec.of(charset).decoder(false).decode(bytes, offset, count, true);
    }

    private boolean isAscii() { return Natives.isAscii(this); }

    static StringIndexOutOfBoundsException badIndex(int index, int length) {
        return new StringIndexOutOfBoundsException("Index " + index + " out of bounds for length " + length);
    }

    static void checkRange(int from, int to, int length) {
        if (from < 0 || from > to || to > length) {
            throw new StringIndexOutOfBoundsException(
                    "Range [" + from + ", " + to + ") out of bounds for length " + length);
        }
    }

    static void checkOffsetCount(int offset, int count, int length) {
        if (offset < 0 || count < 0 || count > length - offset) {
            throw new StringIndexOutOfBoundsException(
                    "Range [" + offset + ", " + offset + " + " + count + ") out of bounds for length " + length);
        }
    }

    public int length() { return value.length >> coder; }
    public boolean isEmpty() { return value.length == 0; }
    public String toString() { return this; }
    public native String intern();

    public char charAt(int index) {
        if (index < 0 || index >= value.length >> coder) throw badIndex(index, length());
        return coder == LATIN1 ? (char) (value[index] & 0xFF) : StringUTF16.getChar(value, index);
    }

    public int codePointAt(int index) { return Character.codePointAt(this, index); }
    public int codePointBefore(int index) { return Character.codePointBefore(this, index); }
    public int codePointCount(int begin, int end) { return Character.codePointCount(this, begin, end); }
    public int offsetByCodePoints(int index, int offset) { return Character.offsetByCodePoints(this, index, offset); }

    public void getChars(int begin, int end, char[] target, int at) {
        checkRange(begin, end, length());
        checkOffsetCount(at, end - begin, target.length);
        for (int i = begin; i < end; i++) target[at++] = charAt(i);
    }

    public char[] toCharArray() {
        char[] chars = new char[length()];
        for (int i = 0; i < chars.length; i++) chars[i] = charAt(i);
        return chars;
    }

    public byte[] getBytes() { return getBytes(Charset.defaultCharset()); }

    public byte[] getBytes(String charset) throws UnsupportedEncodingException {
        return getBytes(Codec.named(charset));
    }

    public byte[] getBytes(Charset charset) {
        Codec codec = Codec.of(charset);
        return codec.extendsAscii() && isAscii() ? value.clone() : codec.toBytes(this);
    }

    // Comparing

    public boolean equals(Object other) {
        if (this == other) return true;
        return other instanceof String that && length() == that.length() && startsWith(that, 0);
    }

    public int hashCode() {
        int result = hash;
        if (result == 0) {
            for (int i = 0, length = length(); i < length; i++) result = 31 * result + charAt(i);
            hash = result;
        }
        return result;
    }

    public int compareTo(String other) {
        for (int i = 0, common = Math.min(length(), other.length()); i < common; i++) {
            if (charAt(i) != other.charAt(i)) return charAt(i) - other.charAt(i);
        }
        return length() - other.length();
    }

    public boolean contentEquals(CharSequence text) { return equals(text.toString()); }
    public boolean contentEquals(StringBuffer text) { return equals(text.toString()); }

    public boolean equalsIgnoreCase(String other) {
        return other != null && other.length() == length() && compareFolded(0, other, 0, length()) == 0;
    }

    public int compareToIgnoreCase(String other) {
        int difference = compareFolded(0, other, 0, Math.min(length(), other.length()));
        return difference != 0 ? difference : length() - other.length();
    }

    private int compareFolded(int offset, String other, int otherOffset, int count) {
        for (int i = 0; i < count; i++) {
            int a = charAt(offset + i);
            int b = other.charAt(otherOffset + i);
            if (a == b) continue;
            if (coder != LATIN1 && other.coder != LATIN1 && fold(a) != fold(b)) {
                a = codePointAround(offset + i);
                b = other.codePointAround(otherOffset + i);
            }
            int difference = fold(a) - fold(b);
            if (difference != 0) return difference;
        }
        return 0;
    }

    private int codePointAround(int index) {
        return index > 0 && Character.isLowSurrogate(charAt(index)) ? codePointBefore(index + 1) : codePointAt(index);
    }

    private static int fold(int codePoint) { return Character.toLowerCase(Character.toUpperCase(codePoint)); }

    public boolean regionMatches(int offset, String other, int otherOffset, int count) {
        return regionMatches(false, offset, other, otherOffset, count);
    }

    public boolean regionMatches(boolean ignoreCase, int offset, String other, int otherOffset, int count) {
        if (offset < 0 || otherOffset < 0) return false;
        if (offset > (long) length() - count || otherOffset > (long) other.length() - count) return false;
        if (ignoreCase) return compareFolded(offset, other, otherOffset, count) == 0;
        for (int i = 0; i < count; i++) {
            if (charAt(offset + i) != other.charAt(otherOffset + i)) return false;
        }
        return true;
    }

    public boolean startsWith(String prefix) { return startsWith(prefix, 0); }
    public boolean endsWith(String suffix) { return startsWith(suffix, length() - suffix.length()); }

    public boolean startsWith(String prefix, int offset) {
        int count = offset < 0 ? 0 : prefix.length();
        if (offset < 0 || offset > length() - count) return false;
        for (int i = 0; i < count; i++) {
            if (charAt(offset + i) != prefix.charAt(i)) return false;
        }
        return true;
    }

    // Searching

    public boolean contains(CharSequence text) { return indexOf(text.toString(), 0) >= 0; }
    public int indexOf(int c) { return indexOf(c, 0); }
    public int indexOf(String text) { return indexOf(text, 0); }
    public int lastIndexOf(int c) { return lastIndexOf(c, length() - 1); }
    public int lastIndexOf(String text) { return lastIndexOf(text, length()); }

    public int indexOf(int c, int from) {
        if (c > Character.MAX_VALUE) return Character.isValidCodePoint(c) ? indexOf(Character.toString(c), from) : -1;
        for (int i = Math.max(from, 0), length = length(); i < length; i++) {
            if (charAt(i) == c) return i;
        }
        return -1;
    }

    public int indexOf(String text, int from) {
        from = Math.max(from, 0);
        if (text.isEmpty()) return Math.min(from, length());
        char first = text.charAt(0);
        for (int i = from, last = length() - text.length(); i <= last; i++) {
            if (charAt(i) == first && startsWith(text, i)) return i;
        }
        return -1;
    }

    public int indexOf(int c, int begin, int end) {
        int index = substring(begin, end).indexOf(c);
        return index < 0 ? -1 : begin + index;
    }

    public int indexOf(String text, int begin, int end) {
        int index = substring(begin, end).indexOf(text);
        return index < 0 ? -1 : begin + index;
    }

    public int lastIndexOf(int c, int from) {
        if (c > Character.MAX_VALUE) {
            return Character.isValidCodePoint(c) ? lastIndexOf(Character.toString(c), from) : -1;
        }
        for (int i = Math.min(from, length() - 1); i >= 0; i--) {
            if (charAt(i) == c) return i;
        }
        return -1;
    }

    public int lastIndexOf(String text, int from) {
        for (int i = Math.min(from, length() - text.length()); i >= 0; i--) {
            if (startsWith(text, i)) return i;
        }
        return -1;
    }

    // Making other strings

    public String substring(int begin) { return substring(begin, length()); }
    public CharSequence subSequence(int begin, int end) { return substring(begin, end); }

    public String substring(int begin, int end) {
        int length = length();
        if (begin < 0 || begin > end || end > length) checkRange(begin, end, length);
        if (end - begin == length) return this;
        return begin == end ? "" : copyOf(value, coder, begin, end - begin);
    }

    public String concat(String other) {
        if (other.isEmpty()) return this;
        if (coder != other.coder) return this + other;
        byte[] bytes = new byte[value.length + other.value.length];
        System.arraycopy(value, 0, bytes, 0, value.length);
        System.arraycopy(other.value, 0, bytes, value.length, other.value.length);
        return new String(bytes, coder);
    }

    public String repeat(int count) {
        if (count < 0) throw new IllegalArgumentException("count is negative: " + count);
        if (count == 1) return this;
        if (count == 0 || isEmpty()) return "";
        if (value.length > Integer.MAX_VALUE / count) {
            throw new OutOfMemoryError("Required length exceeds implementation limit");
        }
        byte[] bytes = new byte[value.length * count];
        System.arraycopy(value, 0, bytes, 0, value.length);
        for (int filled = value.length, step; filled < bytes.length; filled += step) {
            step = Math.min(filled, bytes.length - filled);
            System.arraycopy(bytes, 0, bytes, filled, step);
        }
        return new String(bytes, coder);
    }

    public String replace(char oldChar, char newChar) {
        int first = indexOf(oldChar, 0);
        if (first < 0 || oldChar == newChar) return this;
        char[] chars = toCharArray();
        for (int i = first; i < chars.length; i++) {
            if (chars[i] == oldChar) chars[i] = newChar;
        }
        return new String(chars);
    }

    public String replace(CharSequence target, CharSequence replacement) {
        String from = target.toString();
        String to = replacement.toString();
        int match = indexOf(from, 0);
        if (match < 0) return this;
        StringBuilder result = new StringBuilder(length());
        int copied = 0;
        while (match >= 0) {
            result.append(this, copied, match).append(to);
            copied = match + from.length();
            match = match == length() ? -1 : indexOf(from, Math.max(copied, match + 1));
        }
        return result.append(this, copied, length()).toString();
    }

    public boolean matches(String regex) { return Pattern.matches(regex, this); }

    public String replaceAll(String regex, String with) {
        return Pattern.compile(regex).matcher(this).replaceAll(with);
    }

    public String[] split(String regex) { return split(regex, 0); }

    public String[] split(String regex, int limit) {
        String[] pieces = Pieces.splitPlain(this, regex, limit);
        return pieces != null ? pieces : Pattern.compile(regex).split(this, limit);
    }

    public String replaceFirst(String regex, String with) {
        return Pattern.compile(regex).matcher(this).replaceFirst(with);
    }

    public static String join(CharSequence delimiter, CharSequence... parts) {
        return join(delimiter, Arrays.asList(parts));
    }

    public static String join(CharSequence delimiter, Iterable<? extends CharSequence> parts) {
        StringJoiner joiner = new StringJoiner(delimiter);
        for (CharSequence part : parts) joiner.add(part);
        return joiner.toString();
    }

    public String toLowerCase() { return isAscii() ? flipCase('A', 'Z') : Natives.toLowerCase(this); }
    public String toUpperCase() { return isAscii() ? flipCase('a', 'z') : Natives.toUpperCase(this); }

    public String toLowerCase(Locale locale) {
        return (hasDotlessI(locale) ? replace('I', '\u0131').replace('\u0130', 'i') : this).toLowerCase();
    }

    public String toUpperCase(Locale locale) {
        return (hasDotlessI(locale) ? replace('i', '\u0130') : this).toUpperCase();
    }

    private static boolean hasDotlessI(Locale locale) {
        return locale.getLanguage().equals("tr") || locale.getLanguage().equals("az");
    }

    private String flipCase(char first, char last) {
        byte[] bytes = value;
        for (int i = 0; i < bytes.length; i++) {
            if (bytes[i] < first || bytes[i] > last) continue;
            if (bytes == value) bytes = value.clone();
            bytes[i] ^= 'a' ^ 'A';
        }
        return bytes == value ? this : new String(bytes, LATIN1);
    }

    public String trim() {
        int begin = 0;
        int end = length();
        while (begin < end && charAt(begin) <= ' ') begin++;
        while (begin < end && charAt(end - 1) <= ' ') end--;
        return substring(begin, end);
    }

    public boolean isBlank() { return indentation() == length(); }
    public String strip() { return stripLeading().stripTrailing(); }
    public String stripLeading() { return substring(indentation()); }

    public String stripTrailing() {
        int end = length();
        while (end > 0 && Character.isWhitespace(charAt(end - 1))) end--;
        return substring(0, end);
    }

    private int indentation() {
        int count = 0;
        while (count < length() && Character.isWhitespace(charAt(count))) count++;
        return count;
    }

    /** The text between line ends; the last piece is empty if the string ends with one. */
    private String[] splitLines() { return replace("\r\n", "\n").replace('\r', '\n').split("\n", -1); }

    public String indent(int count) {
        String[] lines = splitLines();
        int lineCount = lines[lines.length - 1].isEmpty() ? lines.length - 1 : lines.length;
        StringBuilder result = new StringBuilder();
        for (int i = 0; i < lineCount; i++) {
            if (count >= 0) result.repeat(' ', count).append(lines[i]);
            else result.append(lines[i].substring((int) Math.min(-(long) count, lines[i].indentation())));
            result.append('\n');
        }
        return result.toString();
    }

    public String stripIndent() {
        String[] lines = splitLines();
        int common = lines[lines.length - 1].indentation();
        for (String line : lines) {
            if (!line.isBlank()) common = Math.min(common, line.indentation());
        }
        for (int i = 0; i < lines.length; i++) {
            lines[i] = lines[i].isBlank() ? "" : lines[i].substring(common).stripTrailing();
        }
        return join("\n", lines);
    }

    public String translateEscapes() {
        StringBuilder plain = new StringBuilder();
        for (int i = 0; i < length(); ) {
            char c = charAt(i++);
            if (c == '\\') i = translateEscape(i, plain);
            else plain.append(c);
        }
        return plain.toString();
    }

    /** Appends what the escape after a backslash stands for, and returns the index after it. */
    private int translateEscape(int index, StringBuilder plain) {
        char c = index < length() ? charAt(index) : 0;
        if (c == '\n' || c == '\r') return index + (startsWith("\r\n", index) ? 2 : 1);
        int end = index;
        int limit = Math.min(index + (c <= '3' ? 3 : 2), length());
        while (end < limit && charAt(end) >= '0' && charAt(end) <= '7') end++;
        int letter = "bfnrst'\"\\".indexOf(c);
        if (end == index && letter < 0) {
            throw new IllegalArgumentException(format("Invalid escape sequence: \\%c \\\\u%04X", c, (int) c));
        }
        plain.append(letter < 0
                ? (char) Integer.parseInt(substring(index, end), 8) : "\b\f\n\r \t'\"\\".charAt(letter));
        return Math.max(end, index + 1);
    }

    public <R> R transform(Function<? super String, ? extends R> function) { return function.apply(this); }
    public String formatted(Object... arguments) { return format(this, arguments); }

    public static String format(String format, Object... arguments) {
        return new Formatter().format(format, arguments).toString();
    }

    public static String format(Locale locale, String format, Object... arguments) {
        return new Formatter(locale).format(format, arguments).toString();
    }

    public static String valueOf(Object object) { return object == null ? "null" : object.toString(); }
    public static String valueOf(boolean b) { return b ? "true" : "false"; }
    public static String valueOf(int i) { return Integer.toString(i); }
    public static String valueOf(long l) { return Long.toString(l); }
    public static String valueOf(float f) { return Natives.floatToString(f); }
    public static String valueOf(double d) { return Natives.doubleToString(d); }
    public static String valueOf(char[] chars) { return new String(chars); }
    public static String valueOf(char[] chars, int offset, int count) { return new String(chars, offset, count); }
    public static String copyValueOf(char[] chars) { return new String(chars); }
    public static String copyValueOf(char[] chars, int offset, int count) { return new String(chars, offset, count); }

    public static String valueOf(char c) {
        if (c <= 0xFF) return new String(new byte[] {(byte) c}, LATIN1);
        return new String(new byte[] {(byte) c, (byte) (c >> 8)}, UTF16);
    }

    private static final class CaseInsensitiveComparator implements Comparator<String>, Serializable {
        private static final long serialVersionUID = 8575799808933029326L;

        public int compare(String a, String b) { return a.compareToIgnoreCase(b); }

        private Object readResolve() { return CASE_INSENSITIVE_ORDER; }
    }
}
