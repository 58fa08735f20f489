public class Main {
    record Span(int from, int to) {}

    static final String WIDE = "\u20ac\u20ad\u20ae\u20af";

    int at;

    char throughField(String text, long packed) {
        at = (int) packed;
        return text.charAt(at);
    }

    static char throughRecord(String text, long packed) {
        return text.charAt(new Span((int) packed, (int) (packed >>> 32)).from());
    }

    static int throughLength(StringBuilder builder, long packed) {
        builder.setLength((int) packed);
        builder.append("ab");
        return builder.charAt(2);
    }

    public static void main(String[] args) {
        Main main = new Main();
        StringBuilder builder = new StringBuilder("0123456789012345678901234567890");
        long sum = 0;
        for (int i = 0; i < 1_000_000; i++) {
            long packed = 7L << 40 | (i & 1) + 1;
            sum += main.throughField(WIDE, packed);
            sum += throughRecord(WIDE, packed);
            sum += throughLength(builder, packed);
        }
        System.out.println(sum);
    }
}
