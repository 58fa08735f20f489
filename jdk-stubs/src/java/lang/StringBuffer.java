package java.lang;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.Arrays;

/** A StringBuilder behind a lock. */
public final class StringBuffer implements Serializable, Comparable<StringBuffer>, CharSequence, Appendable {
    private static final long serialVersionUID = 3388685877147921107L;

    private transient StringBuilder text;

    /** The serialized form, filled in only while the object is written or read. */
    private char[] value;
    private int count;
    private boolean shared;

    public StringBuffer() { text = new StringBuilder(); }
    public StringBuffer(int capacity) { text = new StringBuilder(capacity); }
    public StringBuffer(String initial) { text = new StringBuilder(initial); }
    public StringBuffer(CharSequence initial) { text = new StringBuilder(initial); }

    public synchronized int length() { return text.length(); }
    public synchronized int capacity() { return text.capacity(); }
    public synchronized void ensureCapacity(int capacity) { text.ensureCapacity(capacity); }
    public synchronized void trimToSize() { text.trimToSize(); }
    public synchronized void setLength(int length) { text.setLength(length); }
    public synchronized char charAt(int index) { return text.charAt(index); }
    public synchronized void setCharAt(int index, char c) { text.setCharAt(index, c); }
    public synchronized int codePointAt(int index) { return text.codePointAt(index); }
    public synchronized int codePointBefore(int index) { return text.codePointBefore(index); }
    public synchronized int codePointCount(int begin, int end) { return text.codePointCount(begin, end); }

    public synchronized void getChars(int begin, int end, char[] target, int at) {
        text.getChars(begin, end, target, at);
    }

    public synchronized String substring(int start) { return text.substring(start); }
    public synchronized String substring(int start, int end) { return text.substring(start, end); }
    public synchronized CharSequence subSequence(int start, int end) { return text.substring(start, end); }
    public synchronized int indexOf(String part) { return text.indexOf(part); }
    public synchronized int indexOf(String part, int from) { return text.indexOf(part, from); }
    public synchronized int lastIndexOf(String part) { return text.lastIndexOf(part); }
    public synchronized int lastIndexOf(String part, int from) { return text.lastIndexOf(part, from); }
    public synchronized int compareTo(StringBuffer other) { return text.compareTo(other.text); }
    public synchronized String toString() { return text.toString(); }

    /** Turns the builder's result into this buffer's, so that calls can be chained. */
    private StringBuffer self(StringBuilder changed) { return this; }

    public synchronized StringBuffer append(boolean part) { return self(text.append(part)); }
    public synchronized StringBuffer append(char part) { return self(text.append(part)); }
    public synchronized StringBuffer append(int part) { return self(text.append(part)); }
    public synchronized StringBuffer append(long part) { return self(text.append(part)); }
    public synchronized StringBuffer append(float part) { return self(text.append(part)); }
    public synchronized StringBuffer append(double part) { return self(text.append(part)); }
    public synchronized StringBuffer append(char[] part) { return self(text.append(part)); }
    public synchronized StringBuffer append(Object part) { return self(text.append(part)); }
    public synchronized StringBuffer append(String part) { return self(text.append(part)); }
    public synchronized StringBuffer append(StringBuffer part) { return self(text.append(part)); }
    public synchronized StringBuffer append(CharSequence part) { return self(text.append(part)); }
    public synchronized StringBuffer insert(int at, boolean part) { return self(text.insert(at, part)); }
    public synchronized StringBuffer insert(int at, char part) { return self(text.insert(at, part)); }
    public synchronized StringBuffer insert(int at, int part) { return self(text.insert(at, part)); }
    public synchronized StringBuffer insert(int at, long part) { return self(text.insert(at, part)); }
    public synchronized StringBuffer insert(int at, float part) { return self(text.insert(at, part)); }
    public synchronized StringBuffer insert(int at, double part) { return self(text.insert(at, part)); }
    public synchronized StringBuffer insert(int at, char[] part) { return self(text.insert(at, part)); }
    public synchronized StringBuffer insert(int at, Object part) { return self(text.insert(at, part)); }
    public synchronized StringBuffer insert(int at, String part) { return self(text.insert(at, part)); }
    public synchronized StringBuffer insert(int at, CharSequence part) { return self(text.insert(at, part)); }

    public synchronized StringBuffer insert(int at, char[] part, int from, int n) {
        return self(text.insert(at, part, from, n));
    }

    public synchronized StringBuffer append(char[] part, int from, int n) { return self(text.append(part, from, n)); }
    public synchronized StringBuffer appendCodePoint(int codePoint) { return self(text.appendCodePoint(codePoint)); }
    public synchronized StringBuffer repeat(int codePoint, int times) { return self(text.repeat(codePoint, times)); }
    public synchronized StringBuffer repeat(CharSequence part, int times) { return self(text.repeat(part, times)); }
    public synchronized StringBuffer delete(int start, int end) { return self(text.delete(start, end)); }
    public synchronized StringBuffer deleteCharAt(int index) { return self(text.deleteCharAt(index)); }
    public synchronized StringBuffer reverse() { return self(text.reverse()); }

    public synchronized StringBuffer append(CharSequence part, int start, int end) {
        return self(text.append(part, start, end));
    }

    public synchronized StringBuffer replace(int start, int end, String part) {
        return self(text.replace(start, end, part));
    }

    private synchronized void writeObject(ObjectOutputStream out) throws IOException {
        value = Arrays.copyOf(toString().toCharArray(), capacity());
        count = length();
        out.defaultWriteObject();
        value = null;
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        text = new StringBuilder(value.length).append(value, 0, count);
        value = null;
    }
}
