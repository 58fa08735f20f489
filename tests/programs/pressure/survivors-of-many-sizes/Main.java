import java.util.ArrayList;
import java.util.List;

public class Main {
    public static void main(String[] args) {
        List<byte[]> samples = new ArrayList<>();
        long kept = 0;
        for (int size = 8; size <= 16384; size += Math.max(8, size / 4)) {
            byte[][] batch = new byte[(24 << 20) / (size + 16)][];
            for (int i = 0; i < batch.length; i++) batch[i] = new byte[size];
            // One in each 32 KiB, or in each 32 of the larger ones.
            for (int i = 0; i < batch.length; i += Math.max(32, 32768 / (size + 16))) {
                samples.add(batch[i]);
                kept += size;
            }
        }
        System.out.println(samples.size() + " samples of " + kept + " bytes");
    }
}
