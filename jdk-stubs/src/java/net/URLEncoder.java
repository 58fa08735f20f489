package java.net;

import cortado.internal.Codec;
import cortado.internal.PercentCoding;
import java.io.UnsupportedEncodingException;
import java.nio.charset.Charset;

/** Encodes text as HTML forms send it. */
public final class URLEncoder {
    private URLEncoder() {}

    public static String encode(String text, String charset) throws UnsupportedEncodingException {
        return encode(text, Codec.named(charset));
    }

    public static String encode(String text) { return encode(text, Codec.UTF_8); }

    public static String encode(String text, Charset charset) {
        return PercentCoding.encode(text, " -_.*", true, charset).replace(' ', '+');
    }
}
