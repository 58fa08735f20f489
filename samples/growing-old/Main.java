public class Main {
    static byte[] garbage;

    public static void main(String[] args) {
        // Whatever starting up has left behind is old after this.
        System.gc();

        Nodes.mayfly = null;
        System.out.println("of two young nodes, one is unreachable");
        fillTheYoungGeneration();

        Nodes.elder.next = new Node();
        Nodes.elder = null;
        System.out.println("the old node is unreachable too, and holds a young one");
        fillTheYoungGeneration();

        System.out.println("only a full collection finds that out");
        System.gc();
    }

    /** Makes a little more garbage than -Xmn4m has room for. */
    static void fillTheYoungGeneration() {
        for (int kibibytes = 0; kibibytes < 4500; kibibytes++) {
            garbage = new byte[1024];
        }
    }
}

class Nodes {
    static Node elder = new Node();
    static Node mayfly = new Node();
}

class Node {
    Node next;
}
