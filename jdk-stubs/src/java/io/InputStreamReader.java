package java.io;

import cortado.internal.Codec;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.util.Objects;

/** Decodes a stream of bytes. */
public class InputStreamReader extends Reader {
    private final InputStream in;
    private final Codec codec;
    private final Codec.Decoder decoder;
    private final byte[] buffer = new byte[InputStream.BUFFER_SIZE];
    /** Text that is decoded, and how much of it has been read. */
    private String text = "";
    private int position;
    private boolean closed;

    public InputStreamReader(InputStream in) { this(in, Charset.defaultCharset()); }

    public InputStreamReader(InputStream in, String charset) throws UnsupportedEncodingException {
        this(in, Codec.named(charset));
    }

    public InputStreamReader(InputStream in, Charset charset) { this(in, Codec.of(charset), false); }

    /** Reports malformed input where the other constructors replace it. */
    public InputStreamReader(InputStream in, CharsetDecoder decoder) { this(in, Codec.of(decoder.charset()), true); }

    private InputStreamReader(InputStream in, Codec codec, boolean strict) {
        super(in);
        this.in = in;
        this.codec = codec;
        decoder = codec.decoder(strict);
    }

    public String getEncoding() { return closed ? null : codec.historicalName; }

    private boolean fill() throws IOException {
        if (closed) throw new IOException("Stream closed");
        while (position == text.length()) {
            int count = in.read(buffer, 0, buffer.length);
            text = decoder.decode(buffer, 0, Math.max(count, 0), count < 0);
            position = 0;
            if (text.isEmpty()) decoder.check();
            if (count < 0) return !text.isEmpty();
        }
        return true;
    }

    public int read() throws IOException {
        synchronized (lock) {
            return fill() ? text.charAt(position++) : -1;
        }
    }

    public int read(char[] chars, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, chars.length);
        synchronized (lock) {
            int total = 0;
            while (total < length && (total == 0 || ready())) {
                if (!fill()) return total == 0 ? -1 : total;
                int step = Math.min(length - total, text.length() - position);
                text.getChars(position, position += step, chars, offset + total);
                total += step;
                if (total < length) decoder.check();
            }
            return total;
        }
    }

    public boolean ready() throws IOException {
        if (closed) throw new IOException("Stream closed");
        return position < text.length() || in.available() > 0;
    }

    public void close() throws IOException {
        if (closed) return;
        closed = true;
        in.close();
    }
}
