import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Matches orders as an exchange does: sorted maps of queues, listeners, enums and a ledger by name. */
public class Exchange {
    static final int ORDERS = 400_000;

    enum Side { BUY, SELL }

    static final class Order {
        final String trader;
        final Side side;
        final int price;
        int left;

        Order(String trader, Side side, int price, int amount) {
            this.trader = trader;
            this.side = side;
            this.price = price;
            this.left = amount;
        }

        boolean accepts(int offer) {
            return side == Side.BUY ? offer <= price : offer >= price;
        }
    }

    record Trade(String buyer, String seller, int price, int amount) {}

    static final class Book {
        final TreeMap<Integer, ArrayDeque<Order>> bids = new TreeMap<>(Comparator.reverseOrder());
        final TreeMap<Integer, ArrayDeque<Order>> asks = new TreeMap<>();
        final List<Consumer<Trade>> listeners = new ArrayList<>();

        void submit(Order order) {
            boolean isBuy = order.side == Side.BUY;
            TreeMap<Integer, ArrayDeque<Order>> others = isBuy ? asks : bids;
            while (order.left > 0 && !others.isEmpty() && order.accepts(others.firstKey())) {
                ArrayDeque<Order> queue = others.firstEntry().getValue();
                Order other = queue.peek();
                int amount = Math.min(order.left, other.left);
                order.left -= amount;
                other.left -= amount;
                Trade trade = new Trade((isBuy ? order : other).trader, (isBuy ? other : order).trader, other.price, amount);
                for (Consumer<Trade> listener : listeners) listener.accept(trade);
                if (other.left == 0) queue.poll();
                if (queue.isEmpty()) others.remove(other.price);
            }
            if (order.left > 0) (isBuy ? bids : asks).computeIfAbsent(order.price, price -> new ArrayDeque<>()).add(order);
        }
    }

    public static void main(String[] args) {
        double scale = args.length > 0 ? Double.parseDouble(args[0]) : 1.0;
        Random random = new Random(11);
        Map<String, Long> ledger = new HashMap<>();
        Book book = new Book();
        book.listeners.add(trade -> ledger.merge(trade.buyer, (long) -trade.price * trade.amount, Long::sum));
        book.listeners.add(trade -> ledger.merge(trade.seller, (long) trade.price * trade.amount, Long::sum));
        for (int number = 0; number < ORDERS * scale; number++) {
            Side side = random.nextBoolean() ? Side.BUY : Side.SELL;
            int price = 1000 + number / 100 % 200 + random.nextInt(40);
            book.submit(new Order("trader-" + random.nextInt(50), side, price, 1 + random.nextInt(100)));
        }
        long checksum = 0;
        for (long balance : new TreeMap<>(ledger).values()) checksum = checksum * 31 + balance;
        System.out.println(checksum);
    }
}
