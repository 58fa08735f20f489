public class Main {
    static int[][] grid = {{1, 2, 3}, {4, 5, 6}};

    public static void main(String[] args) {
        Node list = null;
        for (int value = 3; value > 0; value--) {
            list = new Node(value, list);
        }
        System.out.println(sum(list));
    }

    static int sum(Node node) {
        if (node == null) {
            return 0;
        }
        return node.value + sum(node.next);
    }
}

class Node {
    static int count;

    final int value;
    final Node next;

    Node(int value, Node next) {
        this.value = value;
        this.next = next;
        count++;
    }
}
