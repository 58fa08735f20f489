package java.lang;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Objects;

/** Mutable text, coded as String codes it. It turns to UTF-16 at the first character that needs it, and stays so. */
public final class StringBuilder implements Serializable, Comparable<StringBuilder>, CharSequence, Appendable {
    private static final long serialVersionUID = 4383685877147921099L;

    private static final int SPARE_CAPACITY = 16;

    private transient byte[] value;
    private transient byte coder;
    private transient int count;

    public StringBuilder() { value = new byte[SPARE_CAPACITY]; }
    public StringBuilder(int capacity) { value = new byte[capacity]; }
    public StringBuilder(CharSequence text) { this(text.toString()); }

    public StringBuilder(String text) {
        this(text.length() + SPARE_CAPACITY);
        append(text);
    }

    public int length() { return count; }
    public boolean isEmpty() { return count == 0; }
    public int capacity() { return value.length >> coder; }
    public void trimToSize() { resize(count); }
    public int compareTo(StringBuilder other) { return toString().compareTo(other.toString()); }

    public String toString() {
        if (coder != String.LATIN1) return String.copyOf(value, coder, 0, count);
        byte[] bytes = new byte[count];
        System.arraycopy(value, 0, bytes, 0, bytes.length);
        return new String(bytes, String.LATIN1);
    }

    public void ensureCapacity(int capacity) {
        if (capacity > capacity()) grow(capacity);
    }

    private void reserve(int extra) {
        if (extra > (value.length >> coder) - count) grow((long) count + extra);
    }

    private void grow(long needed) {
        int limit = (Integer.MAX_VALUE - 8) >> coder;
        if (needed > limit) throw new OutOfMemoryError("Required length exceeds implementation limit");
        resize((int) Math.min(Math.max(needed, 2L * capacity() + 2), limit));
    }

    private void resize(int capacity) {
        byte[] bytes = new byte[capacity << coder];
        System.arraycopy(value, 0, bytes, 0, count << coder);
        value = bytes;
    }

    private void inflate() {
        byte[] wide = StringUTF16.allocate(value.length);
        StringUTF16.inflate(value, count, wide, 0);
        value = wide;
        coder = String.UTF16;
    }

    private void put(int index, char c) {
        if (coder == String.LATIN1 && c > 0xFF) inflate();
        if (coder == String.LATIN1) value[index] = (byte) c;
        else StringUTF16.putChar(value, index, c);
    }

    public void setLength(int length) {
        if (length < 0) throw new StringIndexOutOfBoundsException(length);
        ensureCapacity(length);
        for (int i = count; i < length; i++) put(i, '\0');
        count = length;
    }

    public char charAt(int index) {
        if (index < 0 || index >= count) throw String.badIndex(index, count);
        return coder == String.LATIN1 ? (char) (value[index] & 0xFF) : StringUTF16.getChar(value, index);
    }

    public void setCharAt(int index, char c) {
        if (index < 0 || index >= count) throw String.badIndex(index, count);
        put(index, c);
    }

    public int codePointAt(int index) { return Character.codePointAt(this, index); }
    public int codePointBefore(int index) { return Character.codePointBefore(this, index); }
    public int codePointCount(int begin, int end) { return Character.codePointCount(this, begin, end); }
    public int offsetByCodePoints(int index, int offset) { return Character.offsetByCodePoints(this, index, offset); }

    public void getChars(int begin, int end, char[] target, int at) {
        substring(begin, end).getChars(0, end - begin, target, at);
    }

    public StringBuilder append(char c) {
        if (coder == String.LATIN1 && c <= 0xFF && count < value.length) {
            value[count++] = (byte) c;
        } else {
            reserve(1);
            put(count, c);
            count++;
        }
        return this;
    }

    public StringBuilder append(String text) {
        if (text == null) text = "null";
        if (text.coder != coder) return replace(count, count, text);
        byte[] bytes = text.value;
        int at = count << coder;
        if (bytes.length > value.length - at) grow((long) count + text.length());
        System.arraycopy(bytes, 0, value, at, bytes.length);
        count += bytes.length >> coder;
        return this;
    }

    public StringBuilder append(int number) {
        if (coder != String.LATIN1) return append(Integer.toString(number));
        int size = Integer.decimalSize(number);
        if (size > value.length - count) grow((long) count + size);
        count += size;
        Integer.putDecimal(number, value, count);
        return this;
    }

    public StringBuilder append(long number) { return append(Long.toString(number)); }
    public StringBuilder append(boolean value) { return append(String.valueOf(value)); }
    public StringBuilder append(float value) { return append(String.valueOf(value)); }
    public StringBuilder append(double value) { return append(String.valueOf(value)); }
    public StringBuilder append(char[] value) { return append(String.valueOf(value)); }
    public StringBuilder append(Object value) { return append(String.valueOf(value)); }
    public StringBuilder append(StringBuffer text) { return append(String.valueOf(text)); }
    public StringBuilder append(CharSequence text) { return append(String.valueOf(text)); }

    public StringBuilder append(char[] chars, int offset, int length) {
        Objects.checkFromToIndex(offset, offset + length, chars.length);
        return append(new String(chars, offset, length));
    }

    public StringBuilder append(CharSequence text, int start, int end) {
        if (text == null) text = "null";
        Objects.checkFromToIndex(start, end, text.length());
        if (text instanceof String string) return append(string.substring(start, end));
        for (int i = start; i < end; i++) append(text.charAt(i));
        return this;
    }

    public StringBuilder appendCodePoint(int codePoint) {
        return Character.isBmpCodePoint(codePoint) ? append((char) codePoint) : append(Character.toChars(codePoint));
    }

    public StringBuilder repeat(int codePoint, int times) {
        return append(Character.toString(codePoint).repeat(times));
    }

    public StringBuilder repeat(CharSequence text, int times) { return append(String.valueOf(text).repeat(times)); }

    public StringBuilder replace(int start, int end, String text) {
        end = Math.min(end, count);
        String.checkRange(start, end, count);
        int growth = text.length() - (end - start);
        reserve(growth);
        if (text.coder > coder) inflate();
        System.arraycopy(value, end << coder, value, (end + growth) << coder, (count - end) << coder);
        if (text.coder == coder) System.arraycopy(text.value, 0, value, start << coder, text.value.length);
        else StringUTF16.inflate(text.value, text.length(), value, start);
        count += growth;
        return this;
    }

    public StringBuilder delete(int start, int end) { return replace(start, end, ""); }

    public StringBuilder deleteCharAt(int index) {
        if (index < 0 || index >= count) throw String.badIndex(index, count);
        count--;
        if (index < count) {
            System.arraycopy(value, (index + 1) << coder, value, index << coder, (count - index) << coder);
        }
        return this;
    }

    public StringBuilder insert(int at, String text) {
        String.checkRange(at, count, count);
        return replace(at, at, text == null ? "null" : text);
    }

    public StringBuilder insert(int at, boolean value) { return insert(at, String.valueOf(value)); }
    public StringBuilder insert(int at, char value) { return insert(at, String.valueOf(value)); }
    public StringBuilder insert(int at, int value) { return insert(at, String.valueOf(value)); }
    public StringBuilder insert(int at, long value) { return insert(at, String.valueOf(value)); }
    public StringBuilder insert(int at, float value) { return insert(at, String.valueOf(value)); }
    public StringBuilder insert(int at, double value) { return insert(at, String.valueOf(value)); }
    public StringBuilder insert(int at, char[] value) { return insert(at, "").insert(at, String.valueOf(value)); }
    public StringBuilder insert(int at, Object value) { return insert(at, String.valueOf(value)); }
    public StringBuilder insert(int at, CharSequence value) { return insert(at, String.valueOf(value)); }

    public StringBuilder insert(int at, char[] chars, int offset, int length) {
        String.checkRange(at, count, count);
        String.checkRange(offset, offset + length, chars.length);
        return insert(at, new String(chars, offset, length));
    }

    public StringBuilder insert(int at, CharSequence text, int start, int end) {
        String.checkRange(at, count, count);
        Objects.checkFromToIndex(start, end, String.valueOf(text).length());
        return insert(at, String.valueOf(text).substring(start, end));
    }

    public StringBuilder reverse() {
        if (coder == String.LATIN1) {
            byte[] bytes = value;
            for (int i = 0, j = count - 1; i < j; i++, j--) {
                byte saved = bytes[i];
                bytes[i] = bytes[j];
                bytes[j] = saved;
            }
            return this;
        }
        for (int i = 0, j = count - 1; i < j; i++, j--) swap(i, j);
        // A surrogate pair is one character, so its halves go back into their order.
        for (int i = 0; i + 1 < count; i++) {
            if (Character.isSurrogatePair(charAt(i + 1), charAt(i))) swap(i, ++i);
        }
        return this;
    }

    private void swap(int i, int j) {
        char saved = charAt(i);
        put(i, charAt(j));
        put(j, saved);
    }

    public String substring(int start) { return substring(start, count); }
    public CharSequence subSequence(int start, int end) { return substring(start, end); }

    public String substring(int start, int end) {
        String.checkRange(start, end, count);
        return String.copyOf(value, coder, start, end - start);
    }

    public int indexOf(String text) { return indexOf(text, 0); }
    public int lastIndexOf(String text) { return lastIndexOf(text, count); }

    public int indexOf(String text, int from) {
        for (int i = Math.min(Math.max(from, 0), count); i <= count - text.length(); i++) {
            if (holds(text, i)) return i;
        }
        return -1;
    }

    public int lastIndexOf(String text, int from) {
        for (int i = Math.min(from, count - text.length()); i >= 0; i--) {
            if (holds(text, i)) return i;
        }
        return -1;
    }

    private boolean holds(String text, int at) {
        for (int i = 0; i < text.length(); i++) {
            if (charAt(at + i) != text.charAt(i)) return false;
        }
        return true;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        out.defaultWriteObject();
        out.writeInt(count);
        out.writeObject(Arrays.copyOf(toString().toCharArray(), capacity()));
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        int length = in.readInt();
        char[] chars = (char[]) in.readObject();
        value = new byte[chars.length];
        append(chars, 0, length);
    }
}
