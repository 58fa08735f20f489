package java.io;

/** The text format of data streams and class files (JVMS 4.4.7). */
final class ModifiedUtf8 {
    private ModifiedUtf8() {}

    static byte[] encode(String text) {
        byte[] bytes = new byte[Math.multiplyExact(text.length(), 3)];
        int count = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c > 0 && c < 0x80) {
                bytes[count++] = (byte) c;
                continue;
            }
            if (c >= 0x800) bytes[count++] = (byte) (0xE0 | c >> 12);
            bytes[count++] = (byte) (c >= 0x800 ? 0x80 | c >> 6 & 0x3F : 0xC0 | c >> 6);
            bytes[count++] = (byte) (0x80 | c & 0x3F);
        }
        return InputStream.resized(bytes, count);
    }

    static String decode(byte[] bytes) throws UTFDataFormatException {
        StringBuilder text = new StringBuilder(bytes.length);
        for (int i = 0; i < bytes.length; ) {
            int c = bytes[i] & 0xFF;
            int size = c < 0x80 ? 1 : c >> 5 == 0b110 ? 2 : c >> 4 == 0b1110 ? 3 : 0;
            if (size == 0) throw new UTFDataFormatException("malformed input around byte " + i);
            int end = i + size;
            if (end > bytes.length) throw new UTFDataFormatException("malformed input: partial character at end");
            if (size > 1) c &= 0x7F >> size;
            while (++i < end) {
                if ((bytes[i] & 0xC0) != 0x80) throw new UTFDataFormatException("malformed input around byte " + i);
                c = c << 6 | bytes[i] & 0x3F;
            }
            text.append((char) c);
        }
        return text.toString();
    }
}
