import java.util.Arrays;

public class Main {
    public static void main(String[] args) throws Exception {
        int[] values = new int[1_000_000];
        for (int i = 0; i < values.length; i++) values[i] = i * 0x9E3779B9;
        int[] before = values.clone();
        Thread sorter = new Thread(() -> Arrays.sort(values));
        sorter.start();
        while (Arrays.equals(values, before)) Thread.yield();
        System.out.println("seen half done: " + !isSorted(values));
        sorter.join();
        System.out.println("sorted: " + isSorted(values));
    }

    static boolean isSorted(int[] values) {
        for (int i = 1; i < values.length; i++) {
            if (values[i - 1] > values[i]) return false;
        }
        return true;
    }
}
