import java.util.function.IntConsumer;

public class Main {
    static class Node {
        int[] data = {1};
    }

    /** It has a number where a node has an array. */
    static class Other {
        int bits = -1;
    }

    static Object sink;
    static Node[] nodes;

    /** The array's cast says what its elements are. */
    static int behindCast(Object[] items, int rounds) {
        int count = items[0] == null ? 1 : 0;
        int i = 0;
        while (i++ < rounds) {
            sink = new int[100];
            if (!(items instanceof Node[])) {
                continue;
            }
            sink = ((Node[]) items)[0].data;
            count++;
        }
        return count;
    }

    /** The compiler tests the size that the array was made with. */
    static int behindLength(int size, int rounds) {
        nodes = new Node[size];
        sink = new int[] {-1, -1, -1, -1, -1, -1};
        int count = 0;
        int i = 0;
        while (i++ < rounds) {
            sink = new int[100];
            Node[] all = nodes;
            if (7 >= all.length) {
                continue;
            }
            sink = all[7];
            count++;
        }
        return count;
    }

    /** Only the store has tested the item's class. */
    static int behindStore(Node[][] rows, Object item, int rounds) {
        int count = 0;
        int i = 0;
        while (i++ < rounds) {
            sink = new int[100];
            Node[] row = rows[i & 1];
            if (row == null) {
                continue;
            }
            ((Object[]) row)[0] = item;
            sink = row[0].data;
            count++;
        }
        return count;
    }

    static void keepFirst(Object[] row) {
        sink = ((Node[]) row)[0].data;
    }

    /** An Object[] takes the item without a test. Only the cast of that array speaks of the item's class. */
    static void inNewRow(Object item, int rounds) {
        for (int i = 0; i < rounds; i++) {
            sink = new int[100];
            keepFirst(new Object[] {item});
        }
    }

    /** Where the two stores meet, the row's class is no longer known. */
    static void inEitherRow(Object[][] rows, Object item, int rounds, int salt) {
        for (int i = 0; i < rounds; i++) {
            sink = new int[100];
            Object[] row = rows[i & 1];
            if ((i + salt & 2) == 0) {
                row[0] = item;
            } else {
                row[0] = item;
            }
            keepFirst(row);
        }
    }

    static int failures(IntConsumer action) {
        int count = 0;
        for (int i = 0; i < 400_000; i++) {
            try {
                action.accept(i);
            } catch (ClassCastException e) {
                count++;
            }
        }
        return count;
    }

    public static void main(String[] args) {
        Node[][] rows = {new Node[1], new Node[1]};
        long sum = 0;
        for (int i = 0; i < 30_000; i++) {
            boolean isOther = i % 10 == 0;
            sum += behindCast(isOther ? new Object[] {new Node()} : new Node[] {new Node()}, 20);
            sum += behindLength(isOther ? 7 : 8, 20);
            sum += behindStore(isOther ? new Node[2][] : rows, new Node(), 20);
        }
        System.out.println(sum);
        System.out.println(behindCast(new Object[] {new Other()}, 100_000));
        System.out.println(behindLength(2, 100_000));
        System.out.println(behindStore(new Node[2][], new Other(), 100_000));

        keepFirst(new Node[] {new Node()});
        Object other = new Other();
        Object[][] plainRows = {new Object[1], new Object[1]};
        System.out.println(failures(i -> inNewRow(other, i & 1)));
        System.out.println(failures(i -> inEitherRow(plainRows, other, i & 1, i)));
    }
}
