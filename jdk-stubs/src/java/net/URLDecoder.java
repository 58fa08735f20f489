package java.net;

import cortado.internal.Codec;
import cortado.internal.PercentCoding;
import java.io.UnsupportedEncodingException;
import java.nio.charset.Charset;

/** Decodes text as HTML forms send it. */
public final class URLDecoder {
    private URLDecoder() {}

    public static String decode(String text, String charset) throws UnsupportedEncodingException {
        return decode(text, Codec.named(charset));
    }

    public static String decode(String text) { return decode(text, Codec.UTF_8); }

    public static String decode(String text, Charset charset) {
        for (int i = text.indexOf('%'); i >= 0; i = text.indexOf('%', i + 1)) {
            if (i + 2 >= text.length()) {
                throw new IllegalArgumentException("URLDecoder: Incomplete trailing escape (%) pattern");
            }
            if (!PercentCoding.isEscape(text, i)) {
                throw new IllegalArgumentException("URLDecoder: Illegal hex characters in escape (%) pattern");
            }
        }
        return PercentCoding.decode(text.replace('+', ' '), charset);
    }
}
