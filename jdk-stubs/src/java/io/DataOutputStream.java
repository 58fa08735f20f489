package java.io;

/** Writes primitive values to another stream. */
public class DataOutputStream extends FilterOutputStream implements DataOutput {
    protected int written;
    private final byte[] scratch = new byte[Long.BYTES];

    public DataOutputStream(OutputStream out) { super(out); }

    public final int size() { return written; }

    public synchronized void write(int value) throws IOException {
        out.write(value);
        if (written < Integer.MAX_VALUE) written++;
    }

    public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
        out.write(bytes, offset, length);
        written = written + length < 0 ? Integer.MAX_VALUE : written + length;
    }

    public void write(byte[] bytes) throws IOException { write(bytes, 0, bytes.length); }

    private void writeNumber(long value, int size) throws IOException {
        for (int i = size - 1; i >= 0; i--, value >>= 8) scratch[i] = (byte) value;
        write(scratch, 0, size);
    }

    public final void writeBoolean(boolean value) throws IOException { write(value ? 1 : 0); }
    public final void writeByte(int value) throws IOException { write(value); }
    public final void writeShort(int value) throws IOException { writeNumber(value, 2); }
    public final void writeChar(int value) throws IOException { writeNumber(value, 2); }
    public final void writeInt(int value) throws IOException { writeNumber(value, 4); }
    public final void writeLong(long value) throws IOException { writeNumber(value, 8); }
    public final void writeFloat(float value) throws IOException { writeInt(Float.floatToIntBits(value)); }
    public final void writeDouble(double value) throws IOException { writeLong(Double.doubleToLongBits(value)); }

    public final void writeBytes(String text) throws IOException {
        byte[] bytes = new byte[text.length()];
        for (int i = 0; i < bytes.length; i++) bytes[i] = (byte) text.charAt(i);
        write(bytes);
    }

    public final void writeChars(String text) throws IOException {
        for (int i = 0; i < text.length(); i++) writeChar(text.charAt(i));
    }

    public final void writeUTF(String text) throws IOException {
        byte[] bytes = ModifiedUtf8.encode(text);
        if (bytes.length > 0xFFFF) {
            String ends = text.substring(0, 8) + "..." + text.substring(text.length() - 8);
            throw new UTFDataFormatException("encoded string (" + ends + ") too long: " + bytes.length + " bytes");
        }
        writeShort(bytes.length);
        write(bytes);
    }
}
