package java.io;

/** Reads primitive values from another stream. */
public class DataInputStream extends FilterInputStream implements DataInput {
    private final byte[] scratch = new byte[Long.BYTES];

    public DataInputStream(InputStream in) { super(in); }

    public final void readFully(byte[] bytes) throws IOException { readFully(bytes, 0, bytes.length); }

    public final void readFully(byte[] bytes, int offset, int length) throws IOException {
        if (readNBytes(bytes, offset, length) < length) throw new EOFException();
    }

    public final int skipBytes(int count) throws IOException {
        int total = 0;
        for (long step; total < count && (step = in.skip(count - total)) > 0; ) total += (int) step;
        return total;
    }

    private long readNumber(int size) throws IOException {
        readFully(scratch, 0, size);
        long value = 0;
        for (int i = 0; i < size; i++) value = value << 8 | scratch[i] & 0xFF;
        return value;
    }

    public final int readUnsignedByte() throws IOException {
        int value = in.read();
        if (value < 0) throw new EOFException();
        return value;
    }

    public final boolean readBoolean() throws IOException { return readUnsignedByte() != 0; }
    public final byte readByte() throws IOException { return (byte) readUnsignedByte(); }
    public final short readShort() throws IOException { return (short) readNumber(2); }
    public final int readUnsignedShort() throws IOException { return (int) readNumber(2); }
    public final char readChar() throws IOException { return (char) readNumber(2); }
    public final int readInt() throws IOException { return (int) readNumber(4); }
    public final long readLong() throws IOException { return readNumber(8); }
    public final float readFloat() throws IOException { return Float.intBitsToFloat(readInt()); }
    public final double readDouble() throws IOException { return Double.longBitsToDouble(readLong()); }
    public final String readUTF() throws IOException { return readUTF(this); }

    public static final String readUTF(DataInput source) throws IOException {
        byte[] bytes = new byte[source.readUnsignedShort()];
        source.readFully(bytes);
        return ModifiedUtf8.decode(bytes);
    }

    public final String readLine() throws IOException {
        StringBuilder line = new StringBuilder();
        int next;
        while ((next = in.read()) >= 0 && next != '\n' && next != '\r') line.append((char) next);
        int after = next == '\r' ? in.read() : -1;
        if (after >= 0 && after != '\n') {
            if (!(in instanceof PushbackInputStream)) in = new PushbackInputStream(in);
            ((PushbackInputStream) in).unread(after);
        }
        return next < 0 && line.isEmpty() ? null : line.toString();
    }
}
