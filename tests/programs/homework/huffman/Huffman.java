import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.TreeMap;

public class Huffman {
    record Node(char symbol, int weight, Node left, Node right) {}

    static void assign(Node node, String code, Map<Character, String> codes) {
        if (node.left() == null) {
            codes.put(node.symbol(), code);
            return;
        }
        assign(node.left(), code + 0, codes);
        assign(node.right(), code + 1, codes);
    }

    public static void main(String[] args) throws IOException {
        String text = "this is an example of a Huffman tree, naïve but whole";
        Map<Character, Integer> counts = new HashMap<>();
        for (char c : text.toCharArray()) counts.put(c, counts.getOrDefault(c, 0) + 1);
        Queue<Node> queue = new PriorityQueue<>(Comparator.comparingInt(Node::weight));
        counts.forEach((symbol, count) -> queue.add(new Node(symbol, count, null, null)));
        while (queue.size() > 1) {
            Node left = queue.remove();
            Node right = queue.remove();
            queue.add(new Node('*', left.weight() + right.weight(), left, right));
        }
        Map<Character, String> codes = new TreeMap<>();
        assign(queue.element(), "", codes);
        System.out.println(codes);
        BitSet bits = new BitSet();
        int length = 0;
        for (char c : text.toCharArray())
            for (char bit : codes.get(c).toCharArray()) bits.set(length++, bit == '1');
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            out.writeShort(length);
            out.write(bits.toByteArray());
        }
        System.out.println(HexFormat.ofDelimiter(" ").formatHex(bytes.toByteArray()));
        System.out.printf("%.1f%%%n", 100f * bytes.size() / text.getBytes(StandardCharsets.UTF_8).length);
    }
}
