package java.util;

import java.io.Serializable;
import java.lang.reflect.Array;
import java.util.function.IntBinaryOperator;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;

/** Operations on arrays. Java has no generics over primitives, so each type has its own group of methods. */
@SuppressWarnings("unchecked")
public final class Arrays {
    private Arrays() {}

    private static void checkRange(int length, int from, int to) {
        if (from > to) throw new IllegalArgumentException("fromIndex(" + from + ") > toIndex(" + to + ")");
        if (from < 0) throw new ArrayIndexOutOfBoundsException(from);
        if (to > length) throw new ArrayIndexOutOfBoundsException(to);
    }

    private static int span(int from, int to) {
        if (to - from < 0) throw new IllegalArgumentException(from + " > " + to);
        return to - from;
    }

    private static int span(Object array, int from, int to) {
        if (from == 0) Objects.requireNonNull(array);
        return span(from, to);
    }

    /** Fills `target` from `source[from]` on, as far as both reach. */
    private static <A> A copy(Object source, int sourceLength, int from, A target, int targetLength) {
        System.arraycopy(source, from, target, 0, Math.min(sourceLength - from, targetLength));
        return target;
    }

    // Objects

    @SafeVarargs
    @SuppressWarnings("varargs")
    public static <T> List<T> asList(T... elements) { return new ArrayList<>(elements); }

    public static <T> T[] copyOf(T[] a, int length) { return (T[]) copyOfRange(a, 0, length, a.getClass(), length); }

    public static <T, U> T[] copyOf(U[] a, int length, Class<? extends T[]> type) {
        return (T[]) copyOfRange(a, 0, length, type, length);
    }

    public static <T> T[] copyOfRange(T[] a, int from, int to) {
        return (T[]) copyOfRange(a, from, to, a.getClass(), span(from, to));
    }

    private static Object copyOfRange(Object[] a, int from, int to, Class<?> type, int length) {
        Object target = type == Object[].class
                ? new Object[length] : Array.newInstance(type.getComponentType(), length);
        return copy(a, a.length, from, target, to - from);
    }

    public static void sort(Object[] a) { MergeSort.sort(a, 0, a.length, null); }
    public static void sort(Object[] a, int from, int to) { sort(a, from, to, null); }
    public static <T> void sort(T[] a, Comparator<? super T> order) { MergeSort.sort(a, 0, a.length, order); }

    public static <T> void sort(T[] a, int from, int to, Comparator<? super T> order) {
        checkRange(a.length, from, to);
        MergeSort.sort(a, from, to, order);
    }

    public static int binarySearch(Object[] a, Object key) { return binarySearch(a, 0, a.length, key, null); }

    public static int binarySearch(Object[] a, int from, int to, Object key) {
        return binarySearch(a, from, to, key, null);
    }

    public static <T> int binarySearch(T[] a, T key, Comparator<? super T> order) {
        return binarySearch(a, 0, a.length, key, order);
    }

    public static <T> int binarySearch(T[] a, int from, int to, T key, Comparator<? super T> order) {
        checkRange(a.length, from, to);
        return Collections.binarySearch(asList(a), from, to, key, order);
    }

    public static <T extends Comparable<? super T>> int compare(T[] a, T[] b) {
        return compare(a, b, Comparator.nullsFirst(Comparators.natural()));
    }

    public static <T> int compare(T[] a, T[] b, Comparator<? super T> order) {
        if (a == null || b == null) return a == b ? 0 : a == null ? -1 : 1;
        for (int i = 0; i < a.length && i < b.length; i++) {
            int result = order.compare(a[i], b[i]);
            if (result != 0) return result;
        }
        return a.length - b.length;
    }

    public static <T> void setAll(T[] a, IntFunction<? extends T> generator) {
        for (int i = 0; i < a.length; i++) a[i] = generator.apply(i);
    }

    public static boolean deepEquals(Object[] a, Object[] b) {
        if (a == b || a == null || b == null || a.length != b.length) return a == b;
        for (int i = 0; i < a.length; i++) {
            if (!deepEquals(a[i], b[i])) return false;
        }
        return true;
    }

    private static boolean deepEquals(Object a, Object b) {
        if (a instanceof Object[] x && b instanceof Object[] y) return deepEquals(x, y);
        if (a instanceof boolean[] x && b instanceof boolean[] y) return equals(x, y);
        if (a instanceof byte[] x && b instanceof byte[] y) return equals(x, y);
        if (a instanceof char[] x && b instanceof char[] y) return equals(x, y);
        if (a instanceof short[] x && b instanceof short[] y) return equals(x, y);
        if (a instanceof int[] x && b instanceof int[] y) return equals(x, y);
        if (a instanceof long[] x && b instanceof long[] y) return equals(x, y);
        if (a instanceof float[] x && b instanceof float[] y) return equals(x, y);
        if (a instanceof double[] x && b instanceof double[] y) return equals(x, y);
        return Objects.equals(a, b);
    }

    public static int deepHashCode(Object[] a) {
        if (a == null) return 0;
        int hash = 1;
        for (Object element : a) hash = 31 * hash + deepHash(element);
        return hash;
    }

    private static int deepHash(Object element) {
        if (element instanceof Object[] a) return deepHashCode(a);
        if (element instanceof boolean[] a) return hashCode(a);
        if (element instanceof byte[] a) return hashCode(a);
        if (element instanceof char[] a) return hashCode(a);
        if (element instanceof short[] a) return hashCode(a);
        if (element instanceof int[] a) return hashCode(a);
        if (element instanceof long[] a) return hashCode(a);
        if (element instanceof float[] a) return hashCode(a);
        if (element instanceof double[] a) return hashCode(a);
        return Objects.hashCode(element);
    }

    public static String deepToString(Object[] a) { return deepText(a, new ArrayDeque<>()); }

    /** `open` holds the arrays around this element, so that one which contains itself ends the descent. */
    private static String deepText(Object element, Deque<Object> open) {
        if (element instanceof boolean[] a) return toString(a);
        if (element instanceof byte[] a) return toString(a);
        if (element instanceof char[] a) return toString(a);
        if (element instanceof short[] a) return toString(a);
        if (element instanceof int[] a) return toString(a);
        if (element instanceof long[] a) return toString(a);
        if (element instanceof float[] a) return toString(a);
        if (element instanceof double[] a) return toString(a);
        if (!(element instanceof Object[] a)) return String.valueOf(element);
        if (open.contains(element)) return "[...]";
        open.push(element);
        StringJoiner text = new StringJoiner(", ", "[", "]");
        for (Object inner : a) text.add(deepText(inner, open));
        open.pop();
        return text.toString();
    }

    // Filling, comparing and printing: Object

    public static void fill(Object[] a, Object value) { fill(a, 0, a.length, value); }

    public static void fill(Object[] a, int from, int to, Object value) {
        checkRange(a.length, from, to);
        for (int i = from; i < to; i++) a[i] = value;
    }

    public static boolean equals(Object[] a, Object[] b) {
        return a == b || a != null && b != null && a.length == b.length && mismatch(a, b) < 0;
    }

    public static int mismatch(Object[] a, Object[] b) {
        int common = Math.min(a.length, b.length);
        for (int i = 0; i < common; i++) {
            Object x = a[i], y = b[i];
            if (!Objects.equals(x, y)) return i;
        }
        return a.length == b.length ? -1 : common;
    }

    public static int hashCode(Object[] a) {
        if (a == null) return 0;
        int hash = 1;
        for (Object element : a) hash = 31 * hash + Objects.hashCode(element);
        return hash;
    }

    public static String toString(Object[] a) {
        if (a == null) return "null";
        StringBuilder text = new StringBuilder("[");
        for (int i = 0; i < a.length; i++) text.append(i == 0 ? "" : ", ").append(a[i]);
        return text.append(']').toString();
    }

    // Filling, comparing and printing: boolean

    public static void fill(boolean[] a, boolean value) { fill(a, 0, a.length, value); }

    public static void fill(boolean[] a, int from, int to, boolean value) {
        checkRange(a.length, from, to);
        for (int i = from; i < to; i++) a[i] = value;
    }

    public static boolean equals(boolean[] a, boolean[] b) {
        return a == b || a != null && b != null && a.length == b.length && mismatch(a, b) < 0;
    }

    public static int mismatch(boolean[] a, boolean[] b) {
        int common = Math.min(a.length, b.length);
        for (int i = 0; i < common; i++) {
            boolean x = a[i], y = b[i];
            if (x != y) return i;
        }
        return a.length == b.length ? -1 : common;
    }

    public static int hashCode(boolean[] a) {
        if (a == null) return 0;
        int hash = 1;
        for (boolean element : a) hash = 31 * hash + Boolean.hashCode(element);
        return hash;
    }

    public static String toString(boolean[] a) {
        if (a == null) return "null";
        StringBuilder text = new StringBuilder("[");
        for (int i = 0; i < a.length; i++) text.append(i == 0 ? "" : ", ").append(a[i]);
        return text.append(']').toString();
    }

    // Filling, comparing and printing: byte

    public static void fill(byte[] a, byte value) { fill(a, 0, a.length, value); }

    public static void fill(byte[] a, int from, int to, byte value) {
        checkRange(a.length, from, to);
        for (int i = from; i < to; i++) a[i] = value;
    }

    public static boolean equals(byte[] a, byte[] b) {
        return a == b || a != null && b != null && a.length == b.length && mismatch(a, b) < 0;
    }

    public static int mismatch(byte[] a, byte[] b) {
        int common = Math.min(a.length, b.length);
        for (int i = 0; i < common; i++) {
            byte x = a[i], y = b[i];
            if (x != y) return i;
        }
        return a.length == b.length ? -1 : common;
    }

    public static int hashCode(byte[] a) {
        if (a == null) return 0;
        int hash = 1;
        for (byte element : a) hash = 31 * hash + Byte.hashCode(element);
        return hash;
    }

    public static String toString(byte[] a) {
        if (a == null) return "null";
        StringBuilder text = new StringBuilder("[");
        for (int i = 0; i < a.length; i++) text.append(i == 0 ? "" : ", ").append(a[i]);
        return text.append(']').toString();
    }

    // Filling, comparing and printing: char

    public static void fill(char[] a, char value) { fill(a, 0, a.length, value); }

    public static void fill(char[] a, int from, int to, char value) {
        checkRange(a.length, from, to);
        for (int i = from; i < to; i++) a[i] = value;
    }

    public static boolean equals(char[] a, char[] b) {
        return a == b || a != null && b != null && a.length == b.length && mismatch(a, b) < 0;
    }

    public static int mismatch(char[] a, char[] b) {
        int common = Math.min(a.length, b.length);
        for (int i = 0; i < common; i++) {
            char x = a[i], y = b[i];
            if (x != y) return i;
        }
        return a.length == b.length ? -1 : common;
    }

    public static int hashCode(char[] a) {
        if (a == null) return 0;
        int hash = 1;
        for (char element : a) hash = 31 * hash + Character.hashCode(element);
        return hash;
    }

    public static String toString(char[] a) {
        if (a == null) return "null";
        StringBuilder text = new StringBuilder("[");
        for (int i = 0; i < a.length; i++) text.append(i == 0 ? "" : ", ").append(a[i]);
        return text.append(']').toString();
    }

    // Filling, comparing and printing: short

    public static void fill(short[] a, short value) { fill(a, 0, a.length, value); }

    public static void fill(short[] a, int from, int to, short value) {
        checkRange(a.length, from, to);
        for (int i = from; i < to; i++) a[i] = value;
    }

    public static boolean equals(short[] a, short[] b) {
        return a == b || a != null && b != null && a.length == b.length && mismatch(a, b) < 0;
    }

    public static int mismatch(short[] a, short[] b) {
        int common = Math.min(a.length, b.length);
        for (int i = 0; i < common; i++) {
            short x = a[i], y = b[i];
            if (x != y) return i;
        }
        return a.length == b.length ? -1 : common;
    }

    public static int hashCode(short[] a) {
        if (a == null) return 0;
        int hash = 1;
        for (short element : a) hash = 31 * hash + Short.hashCode(element);
        return hash;
    }

    public static String toString(short[] a) {
        if (a == null) return "null";
        StringBuilder text = new StringBuilder("[");
        for (int i = 0; i < a.length; i++) text.append(i == 0 ? "" : ", ").append(a[i]);
        return text.append(']').toString();
    }

    // Filling, comparing and printing: int

    public static void fill(int[] a, int value) { fill(a, 0, a.length, value); }

    public static void fill(int[] a, int from, int to, int value) {
        checkRange(a.length, from, to);
        for (int i = from; i < to; i++) a[i] = value;
    }

    public static boolean equals(int[] a, int[] b) {
        return a == b || a != null && b != null && a.length == b.length && mismatch(a, b) < 0;
    }

    public static int mismatch(int[] a, int[] b) {
        int common = Math.min(a.length, b.length);
        for (int i = 0; i < common; i++) {
            int x = a[i], y = b[i];
            if (x != y) return i;
        }
        return a.length == b.length ? -1 : common;
    }

    public static int hashCode(int[] a) {
        if (a == null) return 0;
        int hash = 1;
        for (int element : a) hash = 31 * hash + Integer.hashCode(element);
        return hash;
    }

    public static String toString(int[] a) {
        if (a == null) return "null";
        StringBuilder text = new StringBuilder("[");
        for (int i = 0; i < a.length; i++) text.append(i == 0 ? "" : ", ").append(a[i]);
        return text.append(']').toString();
    }

    // Filling, comparing and printing: long

    public static void fill(long[] a, long value) { fill(a, 0, a.length, value); }

    public static void fill(long[] a, int from, int to, long value) {
        checkRange(a.length, from, to);
        for (int i = from; i < to; i++) a[i] = value;
    }

    public static boolean equals(long[] a, long[] b) {
        return a == b || a != null && b != null && a.length == b.length && mismatch(a, b) < 0;
    }

    public static int mismatch(long[] a, long[] b) {
        int common = Math.min(a.length, b.length);
        for (int i = 0; i < common; i++) {
            long x = a[i], y = b[i];
            if (x != y) return i;
        }
        return a.length == b.length ? -1 : common;
    }

    public static int hashCode(long[] a) {
        if (a == null) return 0;
        int hash = 1;
        for (long element : a) hash = 31 * hash + Long.hashCode(element);
        return hash;
    }

    public static String toString(long[] a) {
        if (a == null) return "null";
        StringBuilder text = new StringBuilder("[");
        for (int i = 0; i < a.length; i++) text.append(i == 0 ? "" : ", ").append(a[i]);
        return text.append(']').toString();
    }

    // Filling, comparing and printing: float

    public static void fill(float[] a, float value) { fill(a, 0, a.length, value); }

    public static void fill(float[] a, int from, int to, float value) {
        checkRange(a.length, from, to);
        for (int i = from; i < to; i++) a[i] = value;
    }

    public static boolean equals(float[] a, float[] b) {
        return a == b || a != null && b != null && a.length == b.length && mismatch(a, b) < 0;
    }

    public static int mismatch(float[] a, float[] b) {
        int common = Math.min(a.length, b.length);
        for (int i = 0; i < common; i++) {
            float x = a[i], y = b[i];
            if (Float.compare(x, y) != 0) return i;
        }
        return a.length == b.length ? -1 : common;
    }

    public static int hashCode(float[] a) {
        if (a == null) return 0;
        int hash = 1;
        for (float element : a) hash = 31 * hash + Float.hashCode(element);
        return hash;
    }

    public static String toString(float[] a) {
        if (a == null) return "null";
        StringBuilder text = new StringBuilder("[");
        for (int i = 0; i < a.length; i++) text.append(i == 0 ? "" : ", ").append(a[i]);
        return text.append(']').toString();
    }

    // Filling, comparing and printing: double

    public static void fill(double[] a, double value) { fill(a, 0, a.length, value); }

    public static void fill(double[] a, int from, int to, double value) {
        checkRange(a.length, from, to);
        for (int i = from; i < to; i++) a[i] = value;
    }

    public static boolean equals(double[] a, double[] b) {
        return a == b || a != null && b != null && a.length == b.length && mismatch(a, b) < 0;
    }

    public static int mismatch(double[] a, double[] b) {
        int common = Math.min(a.length, b.length);
        for (int i = 0; i < common; i++) {
            double x = a[i], y = b[i];
            if (Double.compare(x, y) != 0) return i;
        }
        return a.length == b.length ? -1 : common;
    }

    public static int hashCode(double[] a) {
        if (a == null) return 0;
        int hash = 1;
        for (double element : a) hash = 31 * hash + Double.hashCode(element);
        return hash;
    }

    public static String toString(double[] a) {
        if (a == null) return "null";
        StringBuilder text = new StringBuilder("[");
        for (int i = 0; i < a.length; i++) text.append(i == 0 ? "" : ", ").append(a[i]);
        return text.append(']').toString();
    }

    // Copying primitives

    public static boolean[] copyOf(boolean[] a, int length) {
        return copy(a, a.length, 0, new boolean[length], length);
    }

    public static boolean[] copyOfRange(boolean[] a, int from, int to) {
        int length = span(a, from, to);
        return copy(a, a.length, from, new boolean[length], length);
    }

    public static byte[] copyOf(byte[] a, int length) { return copy(a, a.length, 0, new byte[length], length); }

    public static byte[] copyOfRange(byte[] a, int from, int to) {
        int length = span(a, from, to);
        return copy(a, a.length, from, new byte[length], length);
    }

    public static char[] copyOf(char[] a, int length) { return copy(a, a.length, 0, new char[length], length); }

    public static char[] copyOfRange(char[] a, int from, int to) {
        int length = span(a, from, to);
        return copy(a, a.length, from, new char[length], length);
    }

    public static short[] copyOf(short[] a, int length) { return copy(a, a.length, 0, new short[length], length); }

    public static short[] copyOfRange(short[] a, int from, int to) {
        int length = span(a, from, to);
        return copy(a, a.length, from, new short[length], length);
    }

    public static int[] copyOf(int[] a, int length) { return copy(a, a.length, 0, new int[length], length); }

    public static int[] copyOfRange(int[] a, int from, int to) {
        int length = span(a, from, to);
        return copy(a, a.length, from, new int[length], length);
    }

    public static long[] copyOf(long[] a, int length) { return copy(a, a.length, 0, new long[length], length); }

    public static long[] copyOfRange(long[] a, int from, int to) {
        int length = span(a, from, to);
        return copy(a, a.length, from, new long[length], length);
    }

    public static float[] copyOf(float[] a, int length) { return copy(a, a.length, 0, new float[length], length); }

    public static float[] copyOfRange(float[] a, int from, int to) {
        int length = span(a, from, to);
        return copy(a, a.length, from, new float[length], length);
    }

    public static double[] copyOf(double[] a, int length) { return copy(a, a.length, 0, new double[length], length); }

    public static double[] copyOfRange(double[] a, int from, int to) {
        int length = span(a, from, to);
        return copy(a, a.length, from, new double[length], length);
    }

    // Ordering and searching: byte

    public static void sort(byte[] a) { sort(a, 0, a.length); }
    public static int binarySearch(byte[] a, byte key) { return binarySearch(a, 0, a.length, key); }

    public static int binarySearch(byte[] a, int from, int to, byte key) {
        checkRange(a.length, from, to);
        for (int high = to - 1; from <= high; ) {
            int middle = from + high >>> 1;
            int order = Byte.compare(a[middle], key);
            if (order == 0) return middle;
            if (order < 0) from = middle + 1;
            else high = middle - 1;
        }
        return -from - 1;
    }

    public static int compare(byte[] a, byte[] b) {
        if (a == null || b == null) return a == b ? 0 : a == null ? -1 : 1;
        int i = mismatch(a, b);
        return i >= 0 && i < a.length && i < b.length ? Byte.compare(a[i], b[i]) : a.length - b.length;
    }

    // Ordering and searching: char

    public static void sort(char[] a) { sort(a, 0, a.length); }
    public static int binarySearch(char[] a, char key) { return binarySearch(a, 0, a.length, key); }

    public static int binarySearch(char[] a, int from, int to, char key) {
        checkRange(a.length, from, to);
        for (int high = to - 1; from <= high; ) {
            int middle = from + high >>> 1;
            int order = Character.compare(a[middle], key);
            if (order == 0) return middle;
            if (order < 0) from = middle + 1;
            else high = middle - 1;
        }
        return -from - 1;
    }

    public static int compare(char[] a, char[] b) {
        if (a == null || b == null) return a == b ? 0 : a == null ? -1 : 1;
        int i = mismatch(a, b);
        return i >= 0 && i < a.length && i < b.length ? Character.compare(a[i], b[i]) : a.length - b.length;
    }

    // Ordering and searching: short

    public static void sort(short[] a) { sort(a, 0, a.length); }
    public static int binarySearch(short[] a, short key) { return binarySearch(a, 0, a.length, key); }

    public static int binarySearch(short[] a, int from, int to, short key) {
        checkRange(a.length, from, to);
        for (int high = to - 1; from <= high; ) {
            int middle = from + high >>> 1;
            int order = Short.compare(a[middle], key);
            if (order == 0) return middle;
            if (order < 0) from = middle + 1;
            else high = middle - 1;
        }
        return -from - 1;
    }

    public static int compare(short[] a, short[] b) {
        if (a == null || b == null) return a == b ? 0 : a == null ? -1 : 1;
        int i = mismatch(a, b);
        return i >= 0 && i < a.length && i < b.length ? Short.compare(a[i], b[i]) : a.length - b.length;
    }

    // Ordering and searching: int

    public static void sort(int[] a) { sort(a, 0, a.length); }
    public static int binarySearch(int[] a, int key) { return binarySearch(a, 0, a.length, key); }

    public static int binarySearch(int[] a, int from, int to, int key) {
        checkRange(a.length, from, to);
        for (int high = to - 1; from <= high; ) {
            int middle = from + high >>> 1;
            int order = Integer.compare(a[middle], key);
            if (order == 0) return middle;
            if (order < 0) from = middle + 1;
            else high = middle - 1;
        }
        return -from - 1;
    }

    public static int compare(int[] a, int[] b) {
        if (a == null || b == null) return a == b ? 0 : a == null ? -1 : 1;
        int i = mismatch(a, b);
        return i >= 0 && i < a.length && i < b.length ? Integer.compare(a[i], b[i]) : a.length - b.length;
    }

    // Ordering and searching: long

    public static void sort(long[] a) { sort(a, 0, a.length); }
    public static int binarySearch(long[] a, long key) { return binarySearch(a, 0, a.length, key); }

    public static int binarySearch(long[] a, int from, int to, long key) {
        checkRange(a.length, from, to);
        for (int high = to - 1; from <= high; ) {
            int middle = from + high >>> 1;
            int order = Long.compare(a[middle], key);
            if (order == 0) return middle;
            if (order < 0) from = middle + 1;
            else high = middle - 1;
        }
        return -from - 1;
    }

    public static int compare(long[] a, long[] b) {
        if (a == null || b == null) return a == b ? 0 : a == null ? -1 : 1;
        int i = mismatch(a, b);
        return i >= 0 && i < a.length && i < b.length ? Long.compare(a[i], b[i]) : a.length - b.length;
    }

    // Ordering and searching: float

    public static void sort(float[] a) { sort(a, 0, a.length); }
    public static int binarySearch(float[] a, float key) { return binarySearch(a, 0, a.length, key); }

    public static int binarySearch(float[] a, int from, int to, float key) {
        checkRange(a.length, from, to);
        for (int high = to - 1; from <= high; ) {
            int middle = from + high >>> 1;
            int order = Float.compare(a[middle], key);
            if (order == 0) return middle;
            if (order < 0) from = middle + 1;
            else high = middle - 1;
        }
        return -from - 1;
    }

    public static int compare(float[] a, float[] b) {
        if (a == null || b == null) return a == b ? 0 : a == null ? -1 : 1;
        int i = mismatch(a, b);
        return i >= 0 && i < a.length && i < b.length ? Float.compare(a[i], b[i]) : a.length - b.length;
    }

    // Ordering and searching: double

    public static void sort(double[] a) { sort(a, 0, a.length); }
    public static int binarySearch(double[] a, double key) { return binarySearch(a, 0, a.length, key); }

    public static int binarySearch(double[] a, int from, int to, double key) {
        checkRange(a.length, from, to);
        for (int high = to - 1; from <= high; ) {
            int middle = from + high >>> 1;
            int order = Double.compare(a[middle], key);
            if (order == 0) return middle;
            if (order < 0) from = middle + 1;
            else high = middle - 1;
        }
        return -from - 1;
    }

    public static int compare(double[] a, double[] b) {
        if (a == null || b == null) return a == b ? 0 : a == null ? -1 : 1;
        int i = mismatch(a, b);
        return i >= 0 && i < a.length && i < b.length ? Double.compare(a[i], b[i]) : a.length - b.length;
    }

    // Sorting primitives. The narrow and the floating types are sorted as ints and longs.

    public static void sort(int[] a, int from, int to) {
        checkRange(a.length, from, to);
        QuickSort.sort(a, from, to);
    }

    public static void sort(long[] a, int from, int to) {
        checkRange(a.length, from, to);
        QuickSort.sort(a, from, to);
    }

    public static void sort(byte[] a, int from, int to) {
        checkRange(a.length, from, to);
        int[] keys = new int[to - from];
        for (int i = 0; i < keys.length; i++) keys[i] = a[from + i];
        sort(keys);
        for (int i = 0; i < keys.length; i++) a[from + i] = (byte) keys[i];
    }

    public static void sort(char[] a, int from, int to) {
        checkRange(a.length, from, to);
        int[] keys = new int[to - from];
        for (int i = 0; i < keys.length; i++) keys[i] = a[from + i];
        sort(keys);
        for (int i = 0; i < keys.length; i++) a[from + i] = (char) keys[i];
    }

    public static void sort(short[] a, int from, int to) {
        checkRange(a.length, from, to);
        int[] keys = new int[to - from];
        for (int i = 0; i < keys.length; i++) keys[i] = a[from + i];
        sort(keys);
        for (int i = 0; i < keys.length; i++) a[from + i] = (short) keys[i];
    }

    public static void sort(float[] a, int from, int to) {
        checkRange(a.length, from, to);
        long[] keys = new long[to - from];
        for (int i = 0; i < keys.length; i++) keys[i] = sortKey(a[from + i]);
        sort(keys);
        for (int i = 0; i < keys.length; i++) a[from + i] = (float) fromSortKey(keys[i]);
    }

    public static void sort(double[] a, int from, int to) {
        checkRange(a.length, from, to);
        long[] keys = new long[to - from];
        for (int i = 0; i < keys.length; i++) keys[i] = sortKey(a[from + i]);
        sort(keys);
        for (int i = 0; i < keys.length; i++) a[from + i] = fromSortKey(keys[i]);
    }

    private static long sortKey(double value) { return QuickSort.orderedBits(Double.doubleToLongBits(value)); }
    private static double fromSortKey(long key) { return Double.longBitsToDouble(QuickSort.orderedBits(key)); }

    public static void setAll(int[] a, IntUnaryOperator generator) {
        for (int i = 0; i < a.length; i++) a[i] = generator.applyAsInt(i);
    }

    public static void setAll(long[] a, IntToLongFunction generator) {
        for (int i = 0; i < a.length; i++) a[i] = generator.applyAsLong(i);
    }

    public static void setAll(double[] a, IntToDoubleFunction generator) {
        for (int i = 0; i < a.length; i++) a[i] = generator.applyAsDouble(i);
    }

    /** The list view of an array. Its name and its field's are those of the serialized form. */
    @SuppressWarnings("serial")
    private static final class ArrayList<E> extends AbstractList<E> implements RandomAccess, Serializable {
        private static final long serialVersionUID = -2764017481108945198L;

        private final E[] a;

        ArrayList(E[] array) { a = Objects.requireNonNull(array); }

        public int size() { return a.length; }
        public E get(int index) { return a[index]; }
        public Object[] toArray() { return copyOf(a, a.length, Object[].class); }
        public void sort(Comparator<? super E> order) { Arrays.sort(a, order); }

        public Iterator<E> iterator() {
            Iterator<E> cursor = listIterator();
            return new Iterator<>() {
                public boolean hasNext() { return cursor.hasNext(); }
                public E next() { return cursor.next(); }
            };
        }

        public E set(int index, E element) {
            E old = a[index];
            a[index] = element;
            return old;
        }
    }

    // Comparing ranges

    public static boolean equals(int[] a, int aFrom, int aTo, int[] b, int bFrom, int bTo) {
        checkRange(a.length, aFrom, aTo);
        checkRange(b.length, bFrom, bTo);
        return equals(copyOfRange(a, aFrom, aTo), copyOfRange(b, bFrom, bTo));
    }

    public static boolean equals(long[] a, int aFrom, int aTo, long[] b, int bFrom, int bTo) {
        checkRange(a.length, aFrom, aTo);
        checkRange(b.length, bFrom, bTo);
        return equals(copyOfRange(a, aFrom, aTo), copyOfRange(b, bFrom, bTo));
    }

    public static boolean equals(double[] a, int aFrom, int aTo, double[] b, int bFrom, int bTo) {
        checkRange(a.length, aFrom, aTo);
        checkRange(b.length, bFrom, bTo);
        return equals(copyOfRange(a, aFrom, aTo), copyOfRange(b, bFrom, bTo));
    }

    public static boolean equals(char[] a, int aFrom, int aTo, char[] b, int bFrom, int bTo) {
        checkRange(a.length, aFrom, aTo);
        checkRange(b.length, bFrom, bTo);
        return equals(copyOfRange(a, aFrom, aTo), copyOfRange(b, bFrom, bTo));
    }

    public static boolean equals(byte[] a, int aFrom, int aTo, byte[] b, int bFrom, int bTo) {
        checkRange(a.length, aFrom, aTo);
        checkRange(b.length, bFrom, bTo);
        return equals(copyOfRange(a, aFrom, aTo), copyOfRange(b, bFrom, bTo));
    }

    // The parallel methods. Threads share one processor, so these work in sequence.

    public static void parallelSort(int[] a) { sort(a); }
    public static void parallelSort(long[] a) { sort(a); }
    public static void parallelSort(double[] a) { sort(a); }
    public static void parallelSort(char[] a) { sort(a); }
    public static void parallelSort(int[] a, int from, int to) { sort(a, from, to); }
    public static <T extends Comparable<? super T>> void parallelSort(T[] a) { sort(a); }
    public static <T> void parallelSort(T[] a, Comparator<? super T> order) { sort(a, order); }
    public static void parallelSetAll(int[] a, IntUnaryOperator generator) { setAll(a, generator); }

    public static void parallelPrefix(int[] a, IntBinaryOperator operator) {
        for (int i = 1; i < a.length; i++) a[i] = operator.applyAsInt(a[i - 1], a[i]);
    }
}
