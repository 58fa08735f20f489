package java.lang;

/** Reads and writes the bytes of a string that holds two for each character, the low one first. */
final class StringUTF16 {
    private StringUTF16() {}

    static char getChar(byte[] value, int index) {
        return (char) (value[2 * index] & 0xFF | value[2 * index + 1] << 8);
    }

    static void putChar(byte[] value, int index, int c) {
        value[2 * index] = (byte) c;
        value[2 * index + 1] = (byte) (c >> 8);
    }

    static byte[] allocate(int length) {
        if (length > Integer.MAX_VALUE / 2) throw new OutOfMemoryError("UTF16 String size is " + length);
        return new byte[2 * length];
    }

    /** Widens the first `count` Latin-1 characters into `target`, from the character index `at`. */
    static void inflate(byte[] latin1, int count, byte[] target, int at) {
        for (int i = 0; i < count; i++) putChar(target, at + i, latin1[i] & 0xFF);
    }

    /** The characters as Latin-1, or null if one of them does not fit. */
    static byte[] compress(byte[] value, int from, int count) {
        for (int i = 0; i < count; i++) {
            if (getChar(value, from + i) > 0xFF) return null;
        }
        byte[] latin1 = new byte[count];
        for (int i = 0; i < count; i++) latin1[i] = (byte) getChar(value, from + i);
        return latin1;
    }
}
