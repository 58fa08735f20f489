import java.util.*;
import java.util.function.LongSupplier;

/** What a course in algorithms has students write. With a name it runs that one, and without it lists the names. */
public class Algorithms {
    static final Random RANDOM = new Random(1);
    static int moves;
    static long seed = 88172645463325252L;

    public static void main(String[] args) {
        Map<String, LongSupplier> all = new TreeMap<>();
        all.put("sorts", Algorithms::sorts);
        all.put("tables", Algorithms::tables);
        all.put("graphs", Algorithms::graphs);
        all.put("numbers", Algorithms::numbers);
        all.put("bits", Algorithms::bits);
        all.put("elimination", Algorithms::elimination);
        all.put("grids", Algorithms::grids);
        all.put("particles", Algorithms::particles);
        all.put("calculus", Algorithms::calculus);
        all.put("backtracking", () -> queens(0, new int[8]) + hanoi(17, 1, 2, 3) + choose(20, 9));
        all.put("structures", Algorithms::structures);
        all.put("payroll", Algorithms::payroll);
        all.put("text", Algorithms::text);
        all.put("collections", Algorithms::collections);
        System.out.println(args.length == 0 ? String.join(" ", all.keySet()) : all.get(args[0]).getAsLong());
    }

    static int[] ints(int count, int bound) {
        int[] values = new int[count];
        for (int i = 0; i < count; i++) values[i] = RANDOM.nextInt(bound);
        return values;
    }

    static long sorts() {
        int[] a = ints(1500, 9999);
        for (int i = 1; i < a.length; i++) {
            int key = a[i];
            int j = i - 1;
            for (; j >= 0 && a[j] > key; j--) a[j + 1] = a[j];
            a[j + 1] = key;
        }
        int[] b = ints(40_000, 99_999);
        quicksort(b, 0, b.length - 1);
        long found = 0;
        for (int key = 0; key < 30_000; key++) {
            int low = 0;
            for (int high = b.length; low < high; ) {
                int middle = (low + high) >>> 1;
                if (b[middle] < key) low = middle + 1; else high = middle;
            }
            found += low;
        }
        return found + a[7];
    }

    static void quicksort(int[] a, int low, int high) {
        if (low >= high) return;
        int wall = low;
        for (int i = low; i <= high; i++) {
            if (a[i] <= a[high]) {
                int held = a[i];
                a[i] = a[wall];
                a[wall++] = held;
            }
        }
        quicksort(a, low, wall - 2);
        quicksort(a, wall, high);
    }

    /** Edit distance, the knapsack, and making change. */
    static long tables() {
        int[] a = ints(600, 4), b = ints(600, 4), weights = ints(200, 50);
        int[][] cost = new int[a.length][b.length];
        for (int i = 1; i < a.length; i++) {
            for (int j = 1; j < b.length; j++) {
                cost[i][j] = Math.min(Math.min(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + (a[i] == b[j] ? 0 : 1));
            }
        }
        int[] best = new int[3000];
        long[] ways = new long[3000];
        ways[0] = 1;
        for (int weight : weights) {
            for (int room = best.length - 1; room >= weight; room--) best[room] = Math.max(best[room], best[room - weight] + 7);
            for (int sum = weight + 1; sum < ways.length; sum++) ways[sum] = (ways[sum] + ways[sum - weight - 1]) % 1_000_000_007L;
        }
        return cost[599][599] + best[2999] + ways[2999];
    }

    /** Floyd and Warshall's shortest paths, and union-find. */
    static long graphs() {
        int n = 90;
        int[][] distance = new int[n][];
        for (int i = 0; i < n; i++) distance[i] = ints(n, 1000);
        for (int k = 0; k < n; k++) {
            for (int i = 0; i < n; i++) {
                for (int j = 0; j < n; j++) {
                    if (distance[i][k] + distance[k][j] < distance[i][j]) distance[i][j] = distance[i][k] + distance[k][j];
                }
            }
        }
        int[] parent = new int[50_000];
        for (int i = 0; i < parent.length; i++) parent[i] = i;
        for (int i = 0; i < 200_000; i++) parent[root(parent, i * 31 % parent.length)] = root(parent, i / 5);
        return distance[3][5] + parent[9];
    }

    static int root(int[] parent, int node) {
        while (parent[node] != node) node = parent[node] = parent[parent[node]];
        return node;
    }

    /** Euclid, Collatz, powers, trial division, and the hundred doors. */
    static long numbers() {
        long total = 0;
        for (int n = 2; n < 8000; n++) {
            for (int a = n, b = 5040, rest; b != 0; rest = a % b, a = b, b = rest) total++;
            for (long x = n; x != 1; x = x % 2 == 0 ? x / 2 : 3 * x + 1) total++;
            long power = 1;
            for (long base = n, exponent = 65_537; exponent > 0; exponent >>= 1, base = base * base % 998_244_353) {
                if ((exponent & 1) == 1) power = power * base % 998_244_353;
            }
            for (int divisor = 2; divisor * divisor <= n; divisor++) if (n % divisor == 0) total += divisor;
            total += power;
        }
        boolean[] isOpen = new boolean[60_000];
        for (int step = 1; step < isOpen.length; step++) {
            for (int door = step; door < isOpen.length; door += step) isOpen[door] = !isOpen[door];
        }
        for (boolean open : isOpen) if (open) total++;
        return total;
    }

    /** Xorshift, a bit set, CRC-32, FNV-1a, and Jenkins's hash. */
    static long bits() {
        long[] set = new long[1024];
        byte[] data = new byte[100_000];
        for (int i = 0; i < data.length; i++) {
            seed ^= seed << 13;
            seed ^= seed >>> 7;
            seed ^= seed << 17;
            int bit = (int) (seed >>> 48);
            if ((set[bit >> 6] & 1L << bit) == 0) set[bit >> 6] |= 1L << bit;
            data[i] = (byte) seed;
        }
        int[] table = ints(256, Integer.MAX_VALUE);
        int crc = -1, jenkins = 0;
        long fnv = 0xcbf29ce484222325L;
        for (int round = 0; round < 3; round++) {
            for (int i = 0; i < data.length; i++) crc = table[(crc ^ data[i]) & 0xFF] ^ crc >>> 8;
            for (byte next : data) fnv = (fnv ^ next & 0xFF) * 0x100000001b3L;
            for (int i = 0; i < data.length; i++) {
                jenkins = (jenkins + data[i]) * 1025;
                jenkins ^= jenkins >>> 6;
                jenkins = Integer.rotateLeft(jenkins, 5) * 33 + i;
            }
        }
        return crc + fnv + jenkins;
    }

    /** Gaussian elimination, and Cholesky's inner products. */
    static long elimination() {
        int n = 110;
        double[][] a = new double[n][n];
        for (double[] row : a) for (int j = 0; j < n; j++) row[j] = RANDOM.nextDouble();
        double total = 0;
        for (int p = 0; p < n; p++) {
            for (int i = p + 1; i < n; i++) {
                double factor = a[i][p] / a[p][p];
                for (int j = p; j < n; j++) a[i][j] -= factor * a[p][j];
                for (int k = 0; k < p; k++) total += a[i][k] * a[p][k];
            }
        }
        return (long) total;
    }

    /** A filter over a flat image, long multiplication, and the game of life. */
    static long grids() {
        int width = 160;
        float[] image = new float[width * width], kernel = {1, 2, 1, 2, 4, 2, 1, 2, 1};
        Arrays.fill(image, 0.5f);
        for (int y = 0; y < width - 2; y++) {
            for (int x = 0; x < width - 2; x++) {
                float sum = 0;
                for (int i = 0; i < 3; i++) for (int j = 0; j < 3; j++) sum += kernel[i * 3 + j] * image[(y + i) * width + x + j];
                image[y * width + x] = sum / 16;
            }
        }
        int[] left = ints(600, 10), right = ints(600, 10), product = new int[1200];
        for (int i = 0; i < left.length; i++) for (int j = 0; j < right.length; j++) product[i + j] += left[i] * right[j];
        byte[][] cells = new byte[300][300];
        for (int y = 1; y < 299; y++) {
            for (int x = 1; x < 299; x++) {
                int around = cells[y - 1][x] + cells[y + 1][x] + cells[y][x - 1] + cells[y][x + 1];
                cells[y][x] = (byte) (around == 1 || x == y ? 1 : 0);
            }
        }
        return (long) image[99] + product[9] + cells[9][9];
    }

    static final class Ball {
        double x = RANDOM.nextDouble(), y = RANDOM.nextDouble(), speedX, speedY;
    }

    /** A chain of springs, and the nearest neighbour. */
    static long particles() {
        Ball[] balls = new Ball[100];
        for (int i = 0; i < balls.length; i++) balls[i] = new Ball();
        double nearest = 9;
        for (int step = 0; step < 1500; step++) {
            for (int i = 1; i < balls.length; i++) {
                Ball a = balls[i - 1], b = balls[i];
                double dx = b.x - a.x, dy = b.y - a.y, length = Math.sqrt(dx * dx + dy * dy), pull = (length - 0.1) / length;
                a.speedX += pull * dx * 0.01;
                a.speedY += pull * dy * 0.01;
                b.speedX -= pull * dx * 0.01;
                b.speedY -= pull * dy * 0.01;
                if (length < nearest) nearest = length;
            }
            for (Ball ball : balls) {
                ball.x += ball.speedX * 0.1;
                ball.y += ball.speedY * 0.1;
            }
        }
        return (long) (nearest * 1e9);
    }

    /** Simpson's rule, Horner's, Newton's, and Mandelbrot's set. */
    static long calculus() {
        double total = 0;
        double[] coefficients = {1, -3, 0.5, 2, 7};
        for (int i = 1; i < 60_000; i++) {
            double x = i / 60_000.0, value = 0, root = i;
            for (double coefficient : coefficients) value = value * x + coefficient;
            while (Math.abs(root * root - i) > 1e-3) root = (root + i / root) / 2;
            total += (i % 2 == 0 ? 2 : 4) * value + root;
            double real = 0, imaginary = 0;
            for (int n = 0; n < 12 && real * real + imaginary * imaginary <= 4; n++) {
                double next = real * real - imaginary * imaginary - x;
                imaginary = 2 * real * imaginary + 0.3;
                real = next;
            }
        }
        return (long) total;
    }

    static int queens(int row, int[] columns) {
        if (row == columns.length) return 1;
        int count = 0;
        next:
        for (int column = 0; column < columns.length; column++) {
            for (int above = 0; above < row; above++) {
                if (columns[above] == column || Math.abs(columns[above] - column) == row - above) continue next;
            }
            columns[row] = column;
            count += queens(row + 1, columns);
        }
        return count;
    }

    static int hanoi(int discs, int from, int to, int spare) {
        if (discs == 0) return moves;
        hanoi(discs - 1, from, spare, to);
        moves++;
        return hanoi(discs - 1, spare, to, from);
    }

    static int choose(int n, int k) {
        return k == 0 || k == n ? 1 : choose(n - 1, k - 1) + choose(n - 1, k);
    }

    static final class Node {
        final int key;
        Node left, right;

        Node(int key) {
            this.key = key;
        }

        static Node insert(Node node, int key) {
            if (node == null) return new Node(key);
            if (key < node.key) node.left = insert(node.left, key); else node.right = insert(node.right, key);
            return node;
        }

        int size() {
            return 1 + (left == null ? 0 : left.size()) + (right == null ? 0 : right.size());
        }
    }

    static final class Ring {
        final int[] items = new int[64];
        int head, tail;

        synchronized void put(int item) {
            items[tail++ & items.length - 1] = item;
        }

        synchronized int take() {
            return items[head++ & items.length - 1];
        }
    }

    /** A search tree, a linked list and a ring buffer. */
    static long structures() {
        Node tree = null, list = null;
        Ring ring = new Ring();
        long total = 0;
        for (int key : ints(30_000, 1 << 20)) {
            tree = Node.insert(tree, key);
            Node first = new Node(key);
            first.right = list;
            list = first;
        }
        for (int round = 0; round < 10; round++) {
            for (Node node = list; node != null; node = node.right) {
                ring.put(node.key);
                total += ring.take();
            }
            total += tree.size();
        }
        return total;
    }

    interface Paid {
        int pay(int hours);
    }

    record Hourly(int rate) implements Paid {
        public int pay(int hours) {
            return rate * hours + (hours > 40 ? rate / 2 : 0);
        }
    }

    record Salaried(int salary) implements Paid {
        public int pay(int hours) {
            return salary;
        }
    }

    /** Calls through an interface, tests of types, and a switch. */
    static long payroll() {
        Paid[] staff = new Paid[100];
        for (int i = 0; i < staff.length; i++) {
            int bonus = i;
            staff[i] = switch (RANDOM.nextInt(3)) {
                case 0 -> new Hourly(i);
                case 1 -> new Salaried(i * 40);
                default -> hours -> hours * 3 + bonus;
            };
        }
        long total = 0;
        for (int week = 0; week < 4000; week++) {
            for (int i = 0; i < staff.length; i++) {
                total = total * 3 + staff[i].pay((week + i) % 50);
                if (staff[i] instanceof Hourly hourly) moves += hourly.rate();
            }
        }
        return total;
    }

    /** Caesar's cipher, counting letters, palindromes, and a search. */
    static long text() {
        StringBuilder builder = new StringBuilder();
        for (int i = 0; i < 100_000; i++) builder.append((char) ('a' + (i * i + 3) % 26));
        String text = builder.toString();
        int[] counts = new int[128];
        for (char letter : text.toCharArray()) if (letter >= 'a' && letter <= 'z') counts[letter]++;
        long total = counts['d'];
        for (int i = 0; i + 8 < text.length(); i++) {
            int matched = 0;
            while (matched < 4 && text.charAt(i + matched) == text.charAt(i + 8 - matched)) matched++;
            total += matched + (i % 8 == 0 ? (text.substring(i, i + 3) + i).hashCode() : 0);
        }
        return total;
    }

    static long collections() {
        Map<Integer, Integer> counts = new HashMap<>();
        List<Integer> list = new ArrayList<>();
        Deque<Integer> queue = new ArrayDeque<>();
        for (int value : ints(40_000, 5000)) {
            counts.put(value, counts.getOrDefault(value, 0) + 1);
            list.add(value);
            queue.add(value);
        }
        Collections.sort(list);
        long total = new TreeSet<>(list).size();
        for (int value : list) total += counts.get(value) + queue.poll();
        return total;
    }
}
