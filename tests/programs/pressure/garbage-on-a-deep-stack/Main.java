public class Main {
    static byte[] latest;

    /** Its frames hold no reference. */
    static long descend(int depth) {
        latest = new byte[1000];
        return depth == 0 ? 0 : descend(depth - 1) + latest.length;
    }

    public static void main(String[] args) {
        int depth = Integer.parseInt(args[0]);
        new Thread(null, () -> System.out.println(descend(depth)), "deep", 256L << 20).start();
    }
}
