package java.io;

import cortado.internal.Natives;

/** A file that is read and written at any position. */
public class RandomAccessFile implements DataOutput, DataInput, Closeable {
    // The mode bits of open0.
    private static final int READ_ONLY = 1, READ_WRITE = 2, SYNC = 4, SYNC_DATA = 8;

    private final FileDescriptor fd = new FileDescriptor();
    private final DataInputStream in = new DataInputStream(new FileInputStream(fd));
    private final DataOutputStream out = new DataOutputStream(new FileOutputStream(fd));

    public RandomAccessFile(String name, String mode) throws FileNotFoundException { this(new File(name), mode); }

    public RandomAccessFile(File file, String mode) throws FileNotFoundException {
        int bits = switch (mode) {
            case "r" -> READ_ONLY;
            case "rw" -> READ_WRITE;
            case "rws" -> READ_WRITE | SYNC;
            case "rwd" -> READ_WRITE | SYNC_DATA;
            default -> throw new IllegalArgumentException(
                    "Illegal mode \"" + mode + "\" must be one of \"r\", \"rw\", \"rws\", or \"rwd\"");
        };
        open0(file.pathToOpen(), bits);
        Natives.closeWhenUnreachable(fd);
    }

    public final FileDescriptor getFD() throws IOException { return fd; }
    public native long getFilePointer() throws IOException;
    public long length() throws IOException { return length0(); }
    public void setLength(long length) throws IOException { setLength0(length); }
    public void close() throws IOException { fd.close(); }

    public void seek(long position) throws IOException {
        if (position < 0) throw new IOException("Negative seek offset");
        seek0(position);
    }

    public int skipBytes(int count) throws IOException {
        if (count <= 0) return 0;
        long start = getFilePointer();
        seek(Math.min(start + count, length()));
        return (int) (getFilePointer() - start);
    }

    public int read() throws IOException { return in.read(); }
    public int read(byte[] bytes) throws IOException { return in.read(bytes); }
    public int read(byte[] bytes, int offset, int length) throws IOException { return in.read(bytes, offset, length); }
    public final void readFully(byte[] bytes) throws IOException { in.readFully(bytes); }

    public final void readFully(byte[] bytes, int offset, int length) throws IOException {
        in.readFully(bytes, offset, length);
    }

    public final boolean readBoolean() throws IOException { return in.readBoolean(); }
    public final byte readByte() throws IOException { return in.readByte(); }
    public final int readUnsignedByte() throws IOException { return in.readUnsignedByte(); }
    public final short readShort() throws IOException { return in.readShort(); }
    public final int readUnsignedShort() throws IOException { return in.readUnsignedShort(); }
    public final char readChar() throws IOException { return in.readChar(); }
    public final int readInt() throws IOException { return in.readInt(); }
    public final long readLong() throws IOException { return in.readLong(); }
    public final float readFloat() throws IOException { return in.readFloat(); }
    public final double readDouble() throws IOException { return in.readDouble(); }
    public final String readUTF() throws IOException { return in.readUTF(); }

    public final String readLine() throws IOException {
        StringBuilder line = new StringBuilder();
        int next;
        while ((next = read()) >= 0 && next != '\n' && next != '\r') line.append((char) next);
        if (next == '\r') {
            long position = getFilePointer();
            if (read() != '\n') seek(position);
        }
        return next < 0 && line.isEmpty() ? null : line.toString();
    }

    public void write(int value) throws IOException { out.write(value); }
    public void write(byte[] bytes) throws IOException { out.write(bytes); }
    public void write(byte[] bytes, int offset, int length) throws IOException { out.write(bytes, offset, length); }
    public final void writeBoolean(boolean value) throws IOException { out.writeBoolean(value); }
    public final void writeByte(int value) throws IOException { out.writeByte(value); }
    public final void writeShort(int value) throws IOException { out.writeShort(value); }
    public final void writeChar(int value) throws IOException { out.writeChar(value); }
    public final void writeInt(int value) throws IOException { out.writeInt(value); }
    public final void writeLong(long value) throws IOException { out.writeLong(value); }
    public final void writeFloat(float value) throws IOException { out.writeFloat(value); }
    public final void writeDouble(double value) throws IOException { out.writeDouble(value); }
    public final void writeBytes(String text) throws IOException { out.writeBytes(text); }
    public final void writeChars(String text) throws IOException { out.writeChars(text); }
    public final void writeUTF(String text) throws IOException { out.writeUTF(text); }

    private native void open0(String path, int mode) throws FileNotFoundException;
    private native void seek0(long position) throws IOException;
    private native long length0() throws IOException;
    private native void setLength0(long length) throws IOException;
}
