public class Main {
    static Node kept = new Node();
    static Node ring = Node.ringOfTwo();

    public static void main(String[] args) {
        kept.next = new Node();
        System.out.println("all four are reachable");
        System.gc();

        ring = null;
        System.out.println("two of them now point only to each other");
        System.gc();
    }
}

class Node {
    Node next;

    static Node ringOfTwo() {
        Node first = new Node();
        first.next = new Node();
        first.next.next = first;
        return first;
    }
}
