package java.io;

import cortado.internal.Codec;
import java.nio.charset.Charset;

/** Encodes characters into a stream of bytes. */
public class OutputStreamWriter extends Writer {
    private final OutputStream out;
    private final Codec codec;
    private final Codec.Encoder encoder;
    private final StringBuilder pending = new StringBuilder();
    private boolean closed;

    public OutputStreamWriter(OutputStream out) {
        this(out, out instanceof PrintStream own ? own.charset() : Charset.defaultCharset());
    }

    public OutputStreamWriter(OutputStream out, String charset) throws UnsupportedEncodingException {
        this(out, Codec.named(charset));
    }

    public OutputStreamWriter(OutputStream out, Charset charset) {
        super(out);
        this.out = out;
        codec = Codec.of(charset);
        encoder = codec.encoder();
    }

    public String getEncoding() { return closed ? null : codec.historicalName; }

    public void write(char[] chars, int offset, int length) throws IOException {
        add(new String(chars, offset, length));
    }

    public void write(String text, int offset, int length) throws IOException {
        add(text.substring(offset, offset + length));
    }

    private void add(String text) throws IOException {
        synchronized (lock) {
            if (closed) throw new IOException("Stream closed");
            if (pending.append(text).length() >= InputStream.BUFFER_SIZE) drain(false);
        }
    }

    private void drain(boolean last) throws IOException {
        byte[] bytes = encoder.encode(pending.toString(), last);
        pending.setLength(0);
        if (bytes.length > 0) out.write(bytes, 0, bytes.length);
    }

    public void flush() throws IOException {
        synchronized (lock) {
            if (closed) throw new IOException("Stream closed");
            drain(false);
            out.flush();
        }
    }

    public void close() throws IOException {
        synchronized (lock) {
            if (closed) return;
            closed = true;
            try (out) {
                drain(true);
                out.flush();
            }
        }
    }
}
