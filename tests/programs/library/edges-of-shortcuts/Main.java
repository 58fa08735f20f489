import java.util.Arrays;
import java.util.function.Supplier;

public class Main {
    static final String[] TEXTS = {null, "", "a", "abcabc", "bc", "\u00e9\u00ff", "a\u4e2dc"};
    static final int[] NUMBERS = {Integer.MIN_VALUE, -1, 0, 1, 2, 6, 7, 'c', 0xFF, 0x163, 0x4e2d, Integer.MAX_VALUE};

    static int hash;

    static void note(Supplier<Object> action) {
        Object outcome;
        try {
            outcome = action.get();
        } catch (NullPointerException | ArrayStoreException | IllegalArgumentException | NegativeArraySizeException e) {
            outcome = e.getClass().getName();
        } catch (IndexOutOfBoundsException e) {
            outcome = "out of bounds";
        }
        hash = hash * 31 + String.valueOf(outcome).hashCode();
    }

    static void report(String subject) {
        System.out.println(subject + " " + hash);
        hash = 0;
    }

    public static void main(String[] args) {
        for (String one : TEXTS) {
            for (String other : TEXTS) {
                note(() -> one.equals(other) + " " + one.hashCode());
                note(() -> one.compareTo(other));
                note(() -> one.startsWith(other) + " " + one.endsWith(other) + " " + one.indexOf(other));
                note(() -> one.concat(other));
                note(() -> new StringBuilder(2).append(one).append('\u00ff').append(other).append(Long.MIN_VALUE));
                for (int from : NUMBERS) note(() -> one.indexOf(other, from));
            }
        }
        report("two strings");
        for (String text : TEXTS) {
            for (int first : NUMBERS) {
                note(() -> text.indexOf(first) + " " + text.lastIndexOf(first) + Integer.toString(first));
                note(() -> new StringBuilder(text).append((char) first).append(first).charAt(first));
                for (int second : NUMBERS) {
                    note(() -> text.indexOf(first, second));
                    note(() -> text.substring(first, second));
                    note(() -> new String(text.toCharArray(), first, second));
                    note(() -> {
                        char[] chars = new char[4];
                        text.getChars(0, first, chars, second);
                        return new String(chars);
                    });
                }
            }
        }
        report("strings and positions");
        for (int[] array : new int[][] {null, {}, {1, 2, 3, 4, 5, 6}}) {
            note(() -> Arrays.equals(array, null) + " " + Arrays.equals(array, new int[0]));
            for (int from = -1; from < 9; from++) {
                for (int to = -1; to < 9; to++) {
                    int start = from, end = to;
                    if (start <= end) note(() -> Arrays.toString(Arrays.copyOfRange(array, start, end)));
                    note(() -> {
                        int[] copy = Arrays.copyOf(array, 7);
                        Arrays.fill(copy, start, end, 9);
                        System.arraycopy(copy, start, copy, 2, end);
                        return Arrays.toString(copy);
                    });
                }
            }
        }
        report("arrays");
    }
}
