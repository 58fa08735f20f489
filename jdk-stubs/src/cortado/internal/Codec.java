package cortado.internal;

import java.io.UnsupportedEncodingException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.MalformedInputException;
import java.nio.charset.UnmappableCharacterException;
import java.util.Arrays;
import java.util.Objects;

/** A standard charset, with its encoder and decoder. Both work piece by piece. */
public final class Codec extends Charset {
    private static final int ASCII_LIMIT = 0x7F, LATIN1_LIMIT = 0xFF, UTF8 = -1, BIG_ENDIAN = -2, LITTLE_ENDIAN = -3;
    private static final char BYTE_ORDER_MARK = '\uFEFF';
    private static final char REPLACEMENT = '\uFFFD';

    public static final Codec US_ASCII = new Codec("US-ASCII", ASCII_LIMIT, "ASCII", "us", "646");
    public static final Codec ISO_8859_1 =
            new Codec("ISO-8859-1", LATIN1_LIMIT, "ISO8859_1", "ISO8859-1", "ISO_8859_1", "8859_1", "latin1", "l1");
    public static final Codec UTF_8 = new Codec("UTF-8", UTF8, "UTF8");
    public static final Codec UTF_16 = new Codec("UTF-16", BIG_ENDIAN, "UTF_16", "utf16", "unicode");
    public static final Codec UTF_16BE = new Codec("UTF-16BE", BIG_ENDIAN, "UnicodeBigUnmarked", "UTF_16BE");
    public static final Codec UTF_16LE = new Codec("UTF-16LE", LITTLE_ENDIAN, "UnicodeLittleUnmarked", "UTF_16LE");
    public static final Codec DEFAULT = ofProperty("file.encoding", UTF_8);

    /** The name that java.io reports. */
    public final String historicalName;
    /** The highest character of a one-byte charset, or the kind of a Unicode one. */
    private final int form;

    private Codec(String name, int form, String... aliases) {
        super(name, aliases);
        this.form = form;
        historicalName = name.equals("UTF-16") ? name : aliases[0];
    }

    public static Codec of(Charset charset) { return (Codec) Objects.requireNonNull(charset, "charset"); }

    /** The charset with this name or alias, or null. */
    public static Codec find(String name) {
        Codec codec = known(name);
        if (codec == null && mayBeOnJdk(name)) throw Unsupported.feature("The charset " + name);
        return codec;
    }

    private static Codec known(String name) {
        for (Codec codec : new Codec[] {UTF_8, ISO_8859_1, US_ASCII, UTF_16, UTF_16BE, UTF_16LE}) {
            if (name.equalsIgnoreCase(codec.name())) return codec;
            for (String alias : codec.aliases()) {
                if (name.equalsIgnoreCase(alias)) return codec;
            }
        }
        return null;
    }

    public static Codec named(String name) throws UnsupportedEncodingException {
        Codec codec = find(name);
        if (codec == null) throw new UnsupportedEncodingException(name);
        return codec;
    }

    private static boolean mayBeOnJdk(String name) {
        String families = "[0-9]|ansi|arabic|big5|cesu|cp|cs|cyrillic|ebcdic|ecma|euc|gb|greek|hebrew|ibm|iso|jis|johab"
                + "|koi|ks|l[0-9]|latin|mac|ms|pck|shift|sjis|tis|unicode|utf.?(16|32)|windows|x-(.*[0-9]|mac|euc)";
        return name.matches("(?i)(" + families + ").*");
    }

    /** The charset that the command line names in a property. One that only a JDK has serves for ASCII. */
    public static Codec ofProperty(String key, Codec fallback) {
        String name = Natives.commandLineProperty(key);
        if (name == null) return fallback;
        return known(name) != null ? known(name) : mayBeOnJdk(name) ? new Codec(name, ASCII_LIMIT, name) : fallback;
    }

    /** Called for what is beyond a one-byte charset. */
    private void checkIsReal() {
        if (form == ASCII_LIMIT && this != US_ASCII) throw Unsupported.feature("The charset " + name());
    }

    public boolean extendsAscii() { return form >= UTF8; }
    public Encoder encoder() { return new Encoder(); }
    public Decoder decoder(boolean strict) { return new Decoder(strict); }
    public byte[] toBytes(String text) { return encoder().encode(text, true); }

    /** Writes a replacement for each character that has no bytes. */
    public final class Encoder {
        private byte[] bytes;
        private int count;
        private boolean needsMark = Codec.this == UTF_16;
        /** A high surrogate that ended the last piece. */
        private String carried = "";
        /** Why the first replacement was made, or null. */
        public CharacterCodingException failure;

        public byte[] encode(String piece, boolean last) {
            String text = carried.isEmpty() ? piece : carried.concat(piece);
            int end = text.length();
            if (!last && end > 0 && Character.isHighSurrogate(text.charAt(end - 1))) end--;
            carried = text.substring(end);
            bytes = form == UTF8 ? Natives.toUtf8(text.substring(0, end)) : null;
            if (bytes != null) return bytes;
            bytes = new byte[Math.multiplyExact(end + 1, 3)];
            count = 0;
            if (needsMark && end > 0) putUnit(BYTE_ORDER_MARK);
            needsMark &= end == 0;
            for (int i = 0; i < end; i++) {
                int c = text.charAt(i);
                if (c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE) {
                    c = text.codePointAt(i);
                    if (c > Character.MAX_VALUE) i++;
                    else c = replacement(new MalformedInputException(1));
                }
                put(c);
            }
            return Arrays.copyOf(bytes, count);
        }

        private int replacement(CharacterCodingException reason) {
            if (failure == null) failure = reason;
            return extendsAscii() ? '?' : REPLACEMENT;
        }

        private void put(int c) {
            if (form < UTF8) {
                for (char unit : Character.toChars(c)) putUnit(unit);
            } else if (c <= ASCII_LIMIT || c <= form) {
                bytes[count++] = (byte) c;
            } else if (form == UTF8) {
                int following = c < 0x800 ? 1 : c < 0x10000 ? 2 : 3;
                bytes[count++] = (byte) (0xFF80 >> following | c >> 6 * following);
                while (--following >= 0) bytes[count++] = (byte) (0x80 | c >> 6 * following & 0x3F);
            } else {
                checkIsReal();
                put(failure != null ? '?' : replacement(new UnmappableCharacterException(Character.charCount(c))));
            }
        }

        private void putUnit(char unit) {
            bytes[count++] = (byte) (form == BIG_ENDIAN ? unit >> 8 : unit);
            bytes[count++] = (byte) (form == BIG_ENDIAN ? unit : unit >> 8);
        }
    }

    /** Replaces malformed bytes. A strict one stops at them instead, and `check` then throws. */
    public final class Decoder {
        private static final int MALFORMED = -1, INCOMPLETE = -2;

        private final boolean strict;
        private boolean mayHaveMark = Codec.this == UTF_16;
        private boolean bigEndian = form == BIG_ENDIAN;
        /** The start of a character that ended the last piece. */
        private byte[] carried = {};
        private int malformedLength;

        private byte[] bytes;
        private int position;
        private int end;

        Decoder(boolean strict) { this.strict = strict; }

        public void check() throws MalformedInputException {
            if (malformedLength > 0) throw new MalformedInputException(malformedLength);
        }

        public String decode(byte[] piece, int offset, int length, boolean last) {
            if (malformedLength > 0) return "";
            bytes = Arrays.copyOf(carried, carried.length + length);
            System.arraycopy(piece, offset, bytes, carried.length, length);
            end = bytes.length;
            carried = new byte[0];
            StringBuilder text = new StringBuilder(wellFormedStart());
            while (position < end && malformedLength == 0) {
                int start = position;
                int c = form == UTF8 ? nextUtf8() : form < UTF8 ? nextUtf16() : nextByte();
                if (c == INCOMPLETE) position = end;
                if (c == INCOMPLETE && !last) carried = Arrays.copyOfRange(bytes, start, end);
                else if (c < 0 && strict) malformedLength = position - start;
                else if (c != BYTE_ORDER_MARK || !mayHaveMark) text.appendCodePoint(c < 0 ? REPLACEMENT : c);
                mayHaveMark &= c == INCOMPLETE;
            }
            return text.toString();
        }

        /** Lets the VM decode all but a last character that may be cut short, if that much is plain UTF-8. */
        private String wellFormedStart() {
            position = end;
            while (position > 0 && end - position < 4 && (bytes[position - 1] & 0xC0) == 0x80) position--;
            if (position > 0 && bytes[position - 1] < 0) position--;
            String text = extendsAscii() ? Natives.fromUtf8(bytes, position) : null;
            if (text != null && (form == UTF8 || text.length() == position)) return text;
            position = 0;
            return "";
        }

        private int nextByte() {
            int c = bytes[position++] & 0xFF;
            if (c > form) checkIsReal();
            return c <= form ? c : MALFORMED;
        }

        private int nextUtf8() {
            int lead = bytes[position++] & 0xFF;
            if (lead < 0x80) return lead;
            if (lead < 0xC2 || lead > 0xF4) return MALFORMED;
            int following = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
            int c = lead & 0x3F >> following;
            // The range of the second byte rules out overlong forms and what lies beyond Unicode.
            int low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
            int high = lead == 0xF4 ? 0x8F : 0xBF;
            for (; following > 0; following--, low = 0x80, high = 0xBF) {
                if (position == end) return INCOMPLETE;
                int next = bytes[position] & 0xFF;
                if (next < low || next > high) return MALFORMED;
                c = c << 6 | next & 0x3F;
                position++;
            }
            return c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE ? MALFORMED : c;
        }

        private int nextUtf16() {
            if (end - position < 2) return INCOMPLETE;
            char first = nextUnit();
            if (mayHaveMark && first == Character.reverseBytes(BYTE_ORDER_MARK)) {
                bigEndian = false;
                return BYTE_ORDER_MARK;
            }
            if (!Character.isHighSurrogate(first)) return Character.isLowSurrogate(first) ? MALFORMED : first;
            if (end - position < 2) return INCOMPLETE;
            char second = nextUnit();
            return Character.isLowSurrogate(second) ? Character.toCodePoint(first, second) : MALFORMED;
        }

        private char nextUnit() {
            char unit = (char) (bytes[position++] << 8 | bytes[position++] & 0xFF);
            return bigEndian ? unit : Character.reverseBytes(unit);
        }
    }
}
