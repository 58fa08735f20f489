package java.nio.charset;

/** Given to a reader, it has malformed input reported. */
public abstract class CharsetDecoder {
    private final Charset charset;

    CharsetDecoder(Charset charset) { this.charset = charset; }

    public final Charset charset() { return charset; }
}
