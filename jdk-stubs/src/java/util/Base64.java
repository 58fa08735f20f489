package java.util;

import java.nio.charset.StandardCharsets;

/** Bytes as text, six bits to a character (RFC 4648 and RFC 2045). */
public final class Base64 {
    private static final String COMMON = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
    private static final String BASIC = COMMON + "+/";
    private static final String URL_SAFE = COMMON + "-_";

    private Base64() {}

    public static Encoder getEncoder() { return new Encoder(BASIC, 0, "", true); }
    public static Encoder getUrlEncoder() { return new Encoder(URL_SAFE, 0, "", true); }
    public static Encoder getMimeEncoder() { return new Encoder(BASIC, 76, "\r\n", true); }
    public static Decoder getDecoder() { return new Decoder(BASIC, false); }
    public static Decoder getUrlDecoder() { return new Decoder(URL_SAFE, false); }
    public static Decoder getMimeDecoder() { return new Decoder(BASIC, true); }

    public static Encoder getMimeEncoder(int lineLength, byte[] separator) {
        return new Encoder(BASIC, lineLength / 4 * 4, new String(separator, StandardCharsets.ISO_8859_1), true);
    }

    public static class Encoder {
        private final String alphabet;
        private final int lineLength;
        private final String lineSeparator;
        private final boolean pads;

        private Encoder(String alphabet, int lineLength, String lineSeparator, boolean pads) {
            this.alphabet = alphabet;
            this.lineLength = lineLength;
            this.lineSeparator = lineSeparator;
            this.pads = pads;
        }

        public Encoder withoutPadding() { return new Encoder(alphabet, lineLength, lineSeparator, false); }
        public byte[] encode(byte[] bytes) { return encodeToString(bytes).getBytes(StandardCharsets.ISO_8859_1); }

        public String encodeToString(byte[] bytes) {
            StringBuilder text = new StringBuilder();
            for (int i = 0; i < bytes.length; i += 3) {
                if (lineLength > 0 && i > 0 && i / 3 % (lineLength / 4) == 0) text.append(lineSeparator);
                int count = Math.min(3, bytes.length - i);
                int group = 0;
                for (int j = 0; j < count; j++) group |= (bytes[i + j] & 0xFF) << 16 - 8 * j;
                for (int j = 0; j <= count; j++) text.append(alphabet.charAt(group >> 18 - 6 * j & 0x3F));
                if (pads && count < 3) text.repeat('=', 3 - count);
            }
            return text.toString();
        }
    }

    public static class Decoder {
        /** For each byte, one more than its value as a digit; 0 if it is none. */
        private final byte[] digits = new byte[256];
        private final boolean skipsOthers;

        private Decoder(String alphabet, boolean skipsOthers) {
            for (int i = 0; i < alphabet.length(); i++) digits[alphabet.charAt(i)] = (byte) (i + 1);
            this.skipsOthers = skipsOthers;
        }

        public byte[] decode(String text) { return decode(text.getBytes(StandardCharsets.ISO_8859_1)); }

        public byte[] decode(byte[] text) {
            if (text.length == 1 && !skipsOthers) {
                throw new IllegalArgumentException("Input byte[] should at least have 2 bytes for base64 bytes");
            }
            byte[] bytes = new byte[text.length];
            int count = 0;
            int group = 0;
            int spareBits = 0;
            int i = 0;
            for (; i < text.length && text[i] != '='; i++) {
                int digit = digits[text[i] & 0xFF] - 1;
                if (digit < 0 && skipsOthers) continue;
                if (digit < 0) {
                    throw new IllegalArgumentException("Illegal base64 character " + Integer.toString(text[i], 16));
                }
                group = group << 6 | digit;
                spareBits += 6;
                if (spareBits >= 8) bytes[count++] = (byte) (group >> (spareBits -= 8));
            }
            if (spareBits == 6) throw new IllegalArgumentException("Last unit does not have enough valid bits");
            if (i < text.length) checkPadding(text, i, spareBits / 2);
            return Arrays.copyOf(bytes, count);
        }

        private void checkPadding(byte[] text, int start, int length) {
            if (length == 0 || start + length > text.length || text[start + length - 1] != '=') {
                throw new IllegalArgumentException("Input byte array has wrong 4-byte ending unit");
            }
            for (int i = start + length; i < text.length; i++) {
                if (!skipsOthers || digits[text[i] & 0xFF] != 0) {
                    throw new IllegalArgumentException("Input byte array has incorrect ending byte at " + i);
                }
            }
        }
    }
}
