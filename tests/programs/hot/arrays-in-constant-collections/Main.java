import java.util.List;
import java.util.Map;

public class Main {
    static final List<int[]> LIST = List.of(new int[] {1});
    static final Map<String, int[]> MAP = Map.of("key", new int[] {1});
    static final Map.Entry<String, long[]> ENTRY = Map.entry("key", new long[] {1});

    static void count() {
        LIST.get(0)[0]++;
        MAP.get("key")[0]++;
        ENTRY.getValue()[0]++;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 1_000_000; i++) {
            count();
        }
        System.out.println(LIST.get(0)[0] + " " + MAP.get("key")[0] + " " + ENTRY.getValue()[0]);
    }
}
