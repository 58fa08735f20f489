package java.io;

/** The primitive data that a serialization stream frames in blocks. It ends wherever something else follows. */
final class BlockInput extends InputStream {
    private final PushbackInputStream in;
    private final Runnable onReset;
    /** The stream with its framing. */
    final DataInputStream raw;
    /** The bytes left in the current block. */
    int remaining;

    BlockInput(InputStream source, Runnable onReset) {
        in = new PushbackInputStream(source);
        raw = new DataInputStream(in);
        this.onReset = onReset;
    }

    /** The next code, past any resets, without consuming it; -1 at the end. */
    int peek() throws IOException {
        int code;
        while ((code = in.read()) == ObjectStreamConstants.TC_RESET) onReset.run();
        if (code >= 0) in.unread(code);
        return code;
    }

    boolean hasData() throws IOException {
        while (remaining == 0) {
            int code = peek();
            if (code != ObjectStreamConstants.TC_BLOCKDATA && code != ObjectStreamConstants.TC_BLOCKDATALONG) {
                return false;
            }
            remaining = raw.read() == ObjectStreamConstants.TC_BLOCKDATA ? raw.readUnsignedByte() : raw.readInt();
            if (remaining < 0) throw new StreamCorruptedException("illegal block data header length: " + remaining);
        }
        return true;
    }

    public int read() throws IOException {
        if (!hasData()) return -1;
        remaining--;
        return raw.readUnsignedByte();
    }

    public int read(byte[] bytes, int offset, int length) throws IOException {
        if (length == 0) return 0;
        if (!hasData()) return -1;
        int count = Math.min(length, remaining);
        raw.readFully(bytes, offset, count);
        remaining -= count;
        return count;
    }

    public int available() throws IOException {
        return in.available() > 0 && hasData() ? Math.min(remaining, in.available()) : 0;
    }

    public void close() throws IOException { in.close(); }
}
