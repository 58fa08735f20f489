import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Random;

/** Shortest paths on a map: records as keys, a priority queue, iterators and short-lived objects. */
public class Roads {
    static final int ROUNDS = 40;
    static final int SIDE = 60;

    record Place(int x, int y) {}

    record Road(Place to, int length) {}

    record Visit(Place place, int distance) implements Comparable<Visit> {
        public int compareTo(Visit other) {
            return Integer.compare(distance, other.distance);
        }
    }

    static Map<Place, List<Road>> build(Random random) {
        Map<Place, List<Road>> roads = new HashMap<>();
        for (int x = 0; x < SIDE; x++) {
            for (int y = 0; y < SIDE; y++) {
                Place here = new Place(x, y);
                for (Place there : List.of(new Place((x + 1) % SIDE, y), new Place(x, (y + 1) % SIDE))) {
                    int length = 1 + random.nextInt(20);
                    roads.computeIfAbsent(here, place -> new ArrayList<>()).add(new Road(there, length));
                    roads.computeIfAbsent(there, place -> new ArrayList<>()).add(new Road(here, length));
                }
            }
        }
        return roads;
    }

    static long sumOfDistances(Map<Place, List<Road>> roads, Place start) {
        Map<Place, Integer> settled = new HashMap<>();
        PriorityQueue<Visit> frontier = new PriorityQueue<>();
        frontier.add(new Visit(start, 0));
        while (!frontier.isEmpty()) {
            Visit visit = frontier.poll();
            if (settled.putIfAbsent(visit.place, visit.distance) != null) continue;
            for (Road road : roads.get(visit.place)) {
                if (!settled.containsKey(road.to)) frontier.add(new Visit(road.to, visit.distance + road.length));
            }
        }
        long sum = 0;
        for (int distance : settled.values()) sum += distance;
        return sum;
    }

    public static void main(String[] args) {
        double scale = args.length > 0 ? Double.parseDouble(args[0]) : 1.0;
        Random random = new Random(5);
        Map<Place, List<Road>> roads = build(random);
        long checksum = 0;
        for (int round = 0; round < Math.max(1, ROUNDS * scale); round++) {
            checksum = checksum * 31 + sumOfDistances(roads, new Place(random.nextInt(SIDE), random.nextInt(SIDE)));
        }
        System.out.println(checksum);
    }
}
