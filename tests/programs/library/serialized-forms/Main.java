import java.io.*;
import java.net.URI;
import java.util.*;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** With the argument `write` or `read` it does only that half, so that two JVMs can share the work. */
public class Main {
    enum Size { SMALL, LARGE }

    record Item(String name, int count, Size size) implements Serializable {}

    /** Neither this class nor the next declares a version, so both sides must compute the same. */
    static class Numbered implements Serializable {
        static final List<String> NAMES = new ArrayList<>();
        protected long id = 7;
    }

    static class Cart extends Numbered implements Cloneable {
        char mark = 'x';
        float weight = 1.5f;
        String[][] grid = {{"a", null}, {}};
        Class<?> type = int[].class;
        transient int visits = 4;
        Cart self = this;

        public String toString() {
            return id + " " + mark + weight + Arrays.deepToString(grid) + type + visits + (self == this);
        }
    }

    public static class External implements Externalizable {
        private String text;

        public void writeExternal(ObjectOutput out) throws IOException {
            out.writeUTF("ab");
            out.writeObject("c");
            out.write(new byte[2000]);
        }

        public void readExternal(ObjectInput in) throws IOException, ClassNotFoundException {
            text = in.readUTF() + in.readObject();
        }

        public String toString() { return text; }
    }

    static Object[] samples() {
        Properties settings = new Properties();
        settings.put("a", "b");
        List<Integer> list = new ArrayList<>(List.of(3, 1, 2));
        Map<Integer, String> map = new TreeMap<>(Map.of(1, "a", 17, "b"));
        return new Object[] {
            1, 2L, 3.0, 'c', true, (byte) 1, (short) 2, 1f, "x".repeat(70_000), new byte[] {1, 2}, new double[] {0.5},
            Size.LARGE, new Item("pen", 2, Size.SMALL), new Cart(), new External(),
            (Supplier<String> & Serializable) () -> "lambda " + list,
            list, new LinkedList<>(list), new Vector<>(list), new ArrayDeque<>(list), new PriorityQueue<>(list),
            new HashSet<>(list), new LinkedHashSet<>(list), new TreeSet<>(list), EnumSet.of(Size.LARGE),
            map, new HashMap<>(map), new LinkedHashMap<>(map), new Hashtable<>(map), new ConcurrentHashMap<>(map),
            new EnumMap<>(Map.of(Size.SMALL, 1)), new IdentityHashMap<>(Map.of(Size.SMALL, 1)), settings,
            List.of(1, 2, 3), Set.of(1), Map.of(1, 2), Arrays.asList(1, 2), Collections.emptyList(),
            Collections.singleton(1), Collections.singletonMap(1, 2), Collections.unmodifiableList(list),
            Collections.unmodifiableSortedSet(new TreeSet<>(list)), Collections.synchronizedList(list),
            Collections.synchronizedSet(new HashSet<>(list)), Collections.synchronizedMap(map),
            new AbstractMap.SimpleEntry<>(1, 2), BitSet.valueOf(new long[] {5}), new Random(4), Locale.US,
            new AtomicInteger(3), new AtomicLong(4), new AtomicBoolean(true), new AtomicReference<>("r"),
            new ReentrantLock(true), new StringBuilder("builder"), new StringBuffer("buffer"), new File("a/b"),
            URI.create("http://a/b"), Pattern.compile("a+"), new IllegalStateException("outer", new IOException("inner")),
        };
    }

    static Object show(Object object) {
        if (object instanceof String text) return text.length();
        if (object instanceof Random random) return random.nextInt();
        if (object instanceof Supplier<?> supplier) return supplier.get();
        if (object instanceof ReentrantLock lock) return lock.isFair() + " " + lock.tryLock();
        if (object instanceof Pattern pattern) return pattern.matcher("aa").matches();
        if (object instanceof Exception e) return e + " " + e.getCause() + " " + e.getStackTrace()[0].getMethodName();
        return Arrays.deepToString(new Object[] {object});
    }

    public static void main(String[] args) throws Exception {
        if (!List.of(args).contains("read")) {
            try (ObjectOutputStream out = new ObjectOutputStream(new FileOutputStream("samples.ser"))) {
                out.writeObject(samples());
            }
        }
        if (!List.of(args).contains("write")) {
            try (ObjectInputStream in = new ObjectInputStream(new FileInputStream("samples.ser"))) {
                for (Object object : (Object[]) in.readObject()) System.out.println(show(object));
            }
        }
    }
}
