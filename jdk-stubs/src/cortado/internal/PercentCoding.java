package cortado.internal;

import java.io.ByteArrayOutputStream;
import java.nio.charset.Charset;
import java.util.HexFormat;

/** The `%XX` escapes of URLs (RFC 3986, 2.1). */
public final class PercentCoding {
    private PercentCoding() {}

    public static String encodePath(String path, boolean asciiOnly) {
        return encode(path, "/!$&'()*+,-.:;=@_~", asciiOnly, Codec.UTF_8);
    }

    /**
     * Keeps ASCII letters and digits, the characters in `kept`, and unless `asciiOnly` the visible ones beyond ASCII.
     */
    public static String encode(String text, String kept, boolean asciiOnly, Charset charset) {
        StringBuilder encoded = new StringBuilder();
        for (int i = 0, c; i < text.length(); i += Character.charCount(c)) {
            c = text.codePointAt(i);
            boolean plain = c < 128
                    ? Character.isLetterOrDigit(c) || kept.indexOf(c) >= 0
                    : !asciiOnly && c > 0xA0 && !Character.isSpaceChar(c);
            if (plain) encoded.appendCodePoint(c);
            else for (byte b : Character.toString(c).getBytes(charset)) encoded.append(String.format("%%%02X", b));
        }
        return encoded.toString();
    }

    public static boolean isEscape(String text, int index) {
        return text.startsWith("%", index) && index + 2 < text.length() && HexFormat.isHexDigit(text.charAt(index + 1))
                && HexFormat.isHexDigit(text.charAt(index + 2));
    }

    public static String decode(String text) {
        return text == null || text.indexOf('%') < 0 ? text : decode(text, Codec.UTF_8);
    }

    /** Leaves a percent sign that starts no escape as it is. */
    public static String decode(String text, Charset charset) {
        StringBuilder decoded = new StringBuilder();
        for (int i = 0; i < text.length(); ) {
            ByteArrayOutputStream run = new ByteArrayOutputStream();
            for (; isEscape(text, i); i += 3) run.write(Integer.parseInt(text.substring(i + 1, i + 3), 16));
            decoded.append(run.size() > 0 ? run.toString(charset) : text.charAt(i++));
        }
        return decoded.toString();
    }
}
