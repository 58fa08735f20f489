import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.text.DecimalFormat;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.Scanner;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.CRC32;

/** Everyday calls of the library. The argument names a kind, which is repeated for about half a second on HotSpot. */
public class LibraryCalls {
    interface Call {
        long make(int i) throws Exception;
    }

    record Point(int x, int y, String name) {}

    public static class Account {
        public long balance;

        public long deposit(int amount) {
            return balance += amount;
        }
    }

    static final String SENTENCE = "the quick brown fox jumps over the lazy dog and runs far away from here tonight";
    static final String[] WORDS = SENTENCE.split(" ");
    static final List<String> LIST = List.of(WORDS);
    static final int[] INTS = new Random(1).ints(64, 0, 1000).toArray();
    static final Pattern ADDRESS = Pattern.compile("(\\w+)@(\\w+)\\.org");
    static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("dd.MM.yyyy");
    static final ThreadLocal<int[]> COUNTER = ThreadLocal.withInitial(() -> new int[1]);

    public static void main(String[] args) throws Exception {
        System.out.println(text(args[0]) + numbers(args[0]) + collections(args[0]) + others(args[0]));
    }

    static long repeat(int thousands, Call call) throws Exception {
        long sum = 0;
        for (int i = 0; i < thousands * 1000; i++) {
            sum += call.make(i);
        }
        return sum;
    }

    static String word(int i) {
        return WORDS[i & 15];
    }

    static long text(String kind) throws Exception {
        return switch (kind) {
            case "compareTo" -> repeat(400_000, i -> word(i).compareTo(word(i >> 4)));
            case "equalsIgnoreCase" -> repeat(400_000, i -> word(i).equalsIgnoreCase(word(i >> 4)) ? 1 : 0);
            case "indexOf" -> repeat(100_000, i -> SENTENCE.indexOf(word(i)) + SENTENCE.indexOf('a' + (i & 15)));
            case "substring" -> repeat(30_000, i -> SENTENCE.substring(i & 15, 20 + (i & 31)).hashCode());
            case "split" -> repeat(1000, i -> SENTENCE.substring(i & 15).split(" ").length);
            case "replace" -> repeat(10_000, i -> SENTENCE.replace(word(i), "*").length());
            case "upperCase" -> repeat(50_000, i -> word(i).toUpperCase(Locale.ROOT).charAt(1));
            case "strip" -> repeat(30_000, i -> (" " + word(i) + " ").strip().length());
            case "join" -> repeat(10_000, i -> String.join(", ", word(i), word(i + 1), word(i + 2)).length());
            case "joiner" -> repeat(9000, i -> new StringJoiner("/").add(word(i)).add(word(i + 3)).toString().length());
            case "builder" -> repeat(20_000, i -> new StringBuilder(word(i)).append(i).reverse().toString().length());
            case "chars" -> repeat(60_000, i -> new String(word(i).toCharArray()).length());
            case "utf8" -> repeat(6000, i -> roundTrip(word(i) + " café 咖啡").length());
            case "character" -> repeat(900_000, i -> Character.isLetter(i & 255) ? Character.toUpperCase(i & 255) : 0);
            case "regex" -> repeat(2000, i -> ADDRESS.matcher("write to " + word(i) + "@example.org").find() ? 1 : 0);
            case "scanner" -> repeat(20, i -> new Scanner("17 " + i).nextInt());
            case "stringSwitch" -> repeat(400_000, i -> rank(word(i)));
            default -> 0;
        };
    }

    static String roundTrip(String text) {
        return new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8);
    }

    static int rank(String word) {
        return switch (word) {
            case "fox", "dog" -> 3;
            case "quick", "lazy", "brown" -> 2;
            default -> 1;
        };
    }

    static long numbers(String kind) throws Exception {
        Random random = new Random(1);
        DecimalFormat money = kind.equals("decimalFormat") ? new DecimalFormat("#,##0.00") : null;
        return switch (kind) {
            case "parseInt" -> repeat(30_000, i -> Integer.parseInt(Integer.toString(i)));
            case "parseDouble" -> repeat(8000, i -> (long) Double.parseDouble(Double.toString(i / 8.0)));
            case "hex" -> repeat(60_000, i -> Long.toHexString(i * 0x9E3779B9L).length());
            case "decimalFormat" -> repeat(3000, i -> money.format(i / 4.0).length());
            case "bigDecimal" -> repeat(20_000, i -> share(BigDecimal.valueOf(i, 2)).longValue());
            case "bigInteger" -> repeat(1000, i -> BigInteger.valueOf(i).pow(9).mod(BigInteger.TEN.pow(20)).intValue());
            case "trigonometry" -> repeat(60_000, i -> (long) (100 * Math.sin(i * 0.001) * Math.cos(i * 0.002)));
            case "powers" -> repeat(40_000, i -> (long) (Math.pow(i, 0.3) + Math.log(i + 1) + Math.exp(i & 3)));
            case "rounding" -> repeat(300_000, i -> Math.round(i * 0.37) + Math.floorMod(-i, 7));
            case "exact" -> repeat(2_000_000, i -> Math.addExact(Math.multiplyExact((long) i, 31), i & 255));
            case "random" -> repeat(50_000, i -> random.nextInt(100) + (long) (10 * random.nextDouble()));
            default -> 0;
        };
    }

    static BigDecimal share(BigDecimal amount) {
        return amount.multiply(BigDecimal.TEN).add(BigDecimal.ONE).divide(BigDecimal.valueOf(7), RoundingMode.HALF_UP);
    }

    static long collections(String kind) throws Exception {
        Map<String, Integer> counts = new HashMap<>();
        Map<Point, Integer> grid = new HashMap<>();
        Map<Integer, Integer> recent = new LinkedHashMap<>(16, 0.75f, true);
        Map<Integer, Integer> shared = new ConcurrentHashMap<>();
        Map<TimeUnit, Integer> units = new EnumMap<>(TimeUnit.class);
        TreeMap<Integer, Integer> tree = new TreeMap<>();
        Deque<Integer> deque = new ArrayDeque<>(List.of(1, 2, 3));
        Queue<Integer> heap = new PriorityQueue<>(Collections.nCopies(100, 0));
        Queue<Integer> queue = new ConcurrentLinkedQueue<>(deque);
        BitSet bits = new BitSet();
        return switch (kind) {
            case "merge" -> repeat(100_000, i -> counts.merge(word(i), 1, Integer::sum));
            case "recordKeys" -> repeat(60_000, i -> grid.computeIfAbsent(new Point(i & 31, i & 96, "p"), Point::x));
            case "linkedMap" -> repeat(20_000, i -> recent.computeIfAbsent(i * 7 & 1023, key -> i));
            case "concurrentMap" -> repeat(30_000, i -> shared.merge(i & 1023, 1, Integer::sum));
            case "enumMap" -> repeat(30_000, i -> units.merge(TimeUnit.values()[i & 3], 1, Integer::max));
            case "treeMap" -> repeat(10_000, i -> tree.merge(i * 31 & 1023, 1, Integer::sum) + tree.floorKey(i & 1023));
            case "deque" -> repeat(200_000, i -> rotate(deque, i));
            case "priorityQueue" -> repeat(20_000, i -> rotate(heap, i + INTS[i & 63]));
            case "concurrentQueue" -> repeat(30_000, i -> rotate(queue, i));
            case "bitSet" -> repeat(200_000, i -> flip(bits, i * 37 & 4095));
            case "hashSet" -> repeat(5000, i -> new HashSet<>(LIST.subList(0, i & 15)).size());
            case "contains" -> repeat(90_000, i -> LIST.indexOf(word(i)));
            case "sortList" -> repeat(2000, i -> sorted(LIST).get(i & 15).length());
            case "binarySearch" -> repeat(200_000, i -> Arrays.binarySearch(INTS, i & 1023));
            case "copyOf" -> repeat(60_000, i -> Arrays.copyOf(INTS, 1 + (i & 15))[i & 15]);
            case "objectsHash" -> repeat(60_000, i -> Objects.hash(word(i), i, true));
            case "stream" -> repeat(6000, i -> LIST.stream().filter(it -> it.length() > (i & 3)).toList().size());
            case "grouping" -> repeat(2000, i -> LIST.stream().collect(Collectors.groupingBy(String::length)).size());
            case "intStream" -> repeat(10_000, i -> IntStream.range(0, i & 63).map(it -> it * it).sum());
            case "optional" -> repeat(700_000, i -> Optional.of(word(i)).map(String::length).orElse(0));
            default -> 0;
        };
    }

    static int rotate(Queue<Integer> queue, int item) {
        queue.add(item);
        return queue.remove();
    }

    static int flip(BitSet bits, int index) {
        bits.flip(index);
        return bits.nextSetBit(index);
    }

    static List<String> sorted(List<String> words) {
        List<String> copy = new ArrayList<>(words);
        copy.sort(Comparator.comparing(String::length).thenComparing(Comparator.naturalOrder()));
        return copy;
    }

    static long others(String kind) throws Exception {
        Account account = new Account();
        Method deposit = Account.class.getMethod("deposit", int.class);
        Field balance = Account.class.getField("balance");
        AtomicLong total = new AtomicLong();
        ReentrantLock lock = new ReentrantLock();
        ByteBuffer buffer = ByteBuffer.allocate(1024);
        return switch (kind) {
            case "invoke" -> repeat(40_000, i -> (Long) deposit.invoke(account, i & 7));
            case "field" -> repeat(200_000, i -> account.deposit(1) + balance.getLong(account));
            case "atomic" -> repeat(200_000, i -> total.addAndGet(i & 7));
            case "lock" -> repeat(70_000, i -> depositLocked(lock, account));
            case "threadLocal" -> repeat(500_000, i -> COUNTER.get()[0]++);
            case "future" -> repeat(1_000_000, i -> CompletableFuture.completedFuture(i).thenApply(n -> -n).join());
            case "byteBuffer" -> repeat(900_000, i -> buffer.putInt(i & 511, i).getLong(i * 3 & 511));
            case "dataStreams" -> repeat(5000, i -> throughBytes(word(i), i));
            case "lines" -> repeat(3000, i -> throughLines(word(i), i));
            case "crc" -> repeat(30_000, i -> checksum(word(i)));
            case "dates" -> repeat(70_000, i -> LocalDate.ofEpochDay(i & 65535).plusMonths(5).getDayOfYear());
            case "dateFormat" -> repeat(9000, i -> DAY.format(LocalDate.ofEpochDay(i & 65535)).hashCode());
            case "instants" -> repeat(100_000, i -> Duration.between(Instant.EPOCH, Instant.ofEpochMilli(i)).toDays());
            case "uuid" -> repeat(30_000, i -> UUID.fromString(new UUID(i, -i).toString()).hashCode());
            case "paths" -> repeat(3000, i -> Path.of("home", word(i), "..", "notes.txt").normalize().getNameCount());
            case "uri" -> repeat(1000, i -> URI.create("https://example.org/" + word(i) + "?p=2").getPath().length());
            case "recordText" -> repeat(30_000, i -> new Point(i, 2, word(i)).toString().length());
            default -> 0;
        };
    }

    static long depositLocked(ReentrantLock lock, Account account) {
        lock.lock();
        try {
            return account.deposit(1);
        } finally {
            lock.unlock();
        }
    }

    static long throughBytes(String text, int number) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.writeInt(number);
        out.writeUTF(text);
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes.toByteArray()));
        return in.readInt() + in.readUTF().length();
    }

    static long throughLines(String text, int number) throws IOException {
        StringWriter written = new StringWriter();
        PrintWriter out = new PrintWriter(written);
        out.println(text);
        out.println(number);
        BufferedReader in = new BufferedReader(new StringReader(written.toString()), 64);
        return in.readLine().length() + in.readLine().length();
    }

    static long checksum(String text) {
        CRC32 crc = new CRC32();
        crc.update(text.getBytes(StandardCharsets.ISO_8859_1));
        return crc.getValue();
    }
}
