package java.util;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;

/** A set of small numbers, one bit for each. */
public class BitSet implements Cloneable, Serializable {
    private static final long serialVersionUID = 7997698588986878753L;

    private long[] bits;

    public BitSet() { this(Long.SIZE); }

    public BitSet(int size) {
        if (size < 0) throw new NegativeArraySizeException("nbits < 0: " + size);
        bits = new long[(size - 1 >> 6) + 1];
    }

    public static BitSet valueOf(long[] words) {
        BitSet set = new BitSet(0);
        set.bits = words;
        set.bits = set.toLongArray();
        return set;
    }

    public static BitSet valueOf(byte[] bytes) {
        long[] words = new long[(bytes.length + 7) / 8];
        for (int i = 0; i < bytes.length; i++) words[i / 8] |= (bytes[i] & 0xFFL) << 8 * i;
        return valueOf(words);
    }

    public long[] toLongArray() { return Arrays.copyOf(bits, wordsInUse()); }

    public byte[] toByteArray() {
        byte[] bytes = new byte[(length() + 7) / 8];
        for (int i = 0; i < bytes.length; i++) bytes[i] = (byte) (bits[i / 8] >> 8 * i);
        return bytes;
    }

    private int wordsInUse() {
        int count = bits.length;
        while (count > 0 && bits[count - 1] == 0) count--;
        return count;
    }

    private long word(int index) { return index < bits.length ? bits[index] : 0; }

    private static IndexOutOfBoundsException negative(String name, int index) {
        return new IndexOutOfBoundsException(name + " < 0: " + index);
    }

    private void reserve(int words) {
        if (words > bits.length) bits = Arrays.copyOf(bits, Math.max(words, 2 * bits.length));
    }

    /** The index of the bit's word, which then exists. */
    private int reach(int index) {
        if (index < 0) throw negative("bitIndex", index);
        if (index >> 6 >= bits.length) reserve((index >> 6) + 1);
        return index >> 6;
    }

    public boolean get(int index) {
        if (index < 0) throw negative("bitIndex", index);
        return index >> 6 < bits.length && (bits[index >> 6] & 1L << index) != 0;
    }

    public void set(int index) {
        int word = reach(index);
        bits[word] |= 1L << index;
    }

    public void flip(int index) {
        int word = reach(index);
        bits[word] ^= 1L << index;
    }

    public void clear(int index) {
        if (get(index)) bits[index >> 6] ^= 1L << index;
    }

    public void set(int index, boolean value) {
        if (value) set(index);
        else clear(index);
    }

    public void set(int from, int to) { change(from, to, true, true); }
    public void set(int from, int to, boolean value) { change(from, to, true, value); }
    public void clear(int from, int to) { change(from, to, true, false); }
    public void flip(int from, int to) { change(from, to, false, true); }
    public void clear() { Arrays.fill(bits, 0); }

    private static void checkRange(int from, int to) {
        if (from < 0) throw negative("fromIndex", from);
        if (to < 0) throw negative("toIndex", to);
        if (from > to) throw new IndexOutOfBoundsException("fromIndex: " + from + " > toIndex: " + to);
    }

    /** Clears a range, flips it, or does both in that order. */
    private void change(int from, int to, boolean clear, boolean flip) {
        checkRange(from, to);
        if (!flip) to = Math.min(to, size());
        if (from >= to) return;
        for (int i = from >> 6, last = reach(to - 1); i <= last; i++) {
            long mask = (i == from >> 6 ? -1L << from : -1L) & (i == last ? -1L >>> -to : -1L);
            if (clear) bits[i] &= ~mask;
            if (flip) bits[i] ^= mask;
        }
    }

    public BitSet get(int from, int to) {
        checkRange(from, to);
        BitSet part = new BitSet(0);
        for (int i = nextSetBit(from); i >= 0 && i < to; i = nextSetBit(i + 1)) part.set(i - from);
        return part;
    }

    public int nextSetBit(int from) { return next(from, 0); }
    public int nextClearBit(int from) { return next(from, -1); }
    public int previousSetBit(int from) { return previous(Math.min(from, size() - 1), true); }
    public int previousClearBit(int from) { return previous(from, false); }

    private int next(int from, long invert) {
        if (from < 0) throw negative("fromIndex", from);
        int index = from >> 6;
        long found = (word(index) ^ invert) & -1L << from;
        while (found == 0 && index < bits.length) found = word(++index) ^ invert;
        return found == 0 ? -1 : index * Long.SIZE + Long.numberOfTrailingZeros(found);
    }

    private int previous(int from, boolean value) {
        if (from < -1) throw new IndexOutOfBoundsException("fromIndex < -1: " + from);
        while (from >= 0 && get(from) != value) from--;
        return from;
    }

    public int size() { return bits.length * Long.SIZE; }
    public boolean isEmpty() { return wordsInUse() == 0; }

    public int length() {
        int count = wordsInUse();
        return count == 0 ? 0 : count * Long.SIZE - Long.numberOfLeadingZeros(bits[count - 1]);
    }

    public int cardinality() {
        int count = 0;
        for (long word : bits) count += Long.bitCount(word);
        return count;
    }

    public boolean intersects(BitSet other) {
        for (int i = 0; i < bits.length; i++) {
            if ((bits[i] & other.word(i)) != 0) return true;
        }
        return false;
    }

    public void and(BitSet other) {
        for (int i = 0; i < bits.length; i++) bits[i] &= other.word(i);
    }

    public void andNot(BitSet other) {
        for (int i = 0; i < bits.length; i++) bits[i] &= ~other.word(i);
    }

    public void or(BitSet other) {
        reserve(other.wordsInUse());
        for (int i = 0; i < bits.length; i++) bits[i] |= other.word(i);
    }

    public void xor(BitSet other) {
        reserve(other.wordsInUse());
        for (int i = 0; i < bits.length; i++) bits[i] ^= other.word(i);
    }

    public boolean equals(Object other) {
        return other instanceof BitSet that && Arrays.equals(toLongArray(), that.toLongArray());
    }

    public Object clone() { return valueOf(bits); }

    public int hashCode() {
        long hash = 1234;
        for (int i = 0; i < bits.length; i++) hash ^= bits[i] * (i + 1);
        return Long.hashCode(hash);
    }

    public String toString() {
        StringJoiner text = new StringJoiner(", ", "{", "}");
        for (int i = nextSetBit(0); i >= 0; i = i == Integer.MAX_VALUE ? -1 : nextSetBit(i + 1)) {
            text.add(Integer.toString(i));
        }
        return text.toString();
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        out.putFields().put("bits", toLongArray());
        out.writeFields();
    }
}
