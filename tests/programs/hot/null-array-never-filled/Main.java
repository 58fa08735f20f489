public class Main {
    static Object sink;

    static void fill(Object[] array, int count, Object value) {
        for (int i = 0; i < count; i++) {
            array[i] = value;
        }
    }

    static void keepClass(Object object) {
        sink = object.getClass();
    }

    public static void main(String[] args) {
        Object[][] arrays = {new String[20], new CharSequence[20]};
        for (int i = 0; i < 300_000; i++) {
            fill(arrays[i & 1], 20, "x");
            keepClass(i % 3 == 0 ? "x" : args);
        }
        fill(null, 0, "x");
        System.out.println(arrays[1][19]);
    }
}
