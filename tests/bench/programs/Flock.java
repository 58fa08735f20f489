import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Birds that flock and hawks that chase them: immutable vectors, steering rules and a grid to find neighbours. */
public class Flock {
    static final int STEPS = 80;
    static final int BIRDS = 600;
    static final int HAWKS = 6;
    static final double SIDE = 600;
    static final double SIGHT = 25;

    record Vec(double x, double y) {
        static final Vec ZERO = new Vec(0, 0);

        Vec plus(Vec other) {
            return new Vec(x + other.x, y + other.y);
        }

        Vec minus(Vec other) {
            return new Vec(x - other.x, y - other.y);
        }

        Vec times(double factor) {
            return new Vec(x * factor, y * factor);
        }

        double length() {
            return Math.sqrt(x * x + y * y);
        }

        Vec limit(double most) {
            double length = length();
            return length > most ? times(most / length) : this;
        }

        Vec wrap() {
            return new Vec((x + SIDE) % SIDE, (y + SIDE) % SIDE);
        }
    }

    interface Rule {
        Vec steer(Agent self, List<Agent> neighbours);
    }

    record Separation(double room) implements Rule {
        public Vec steer(Agent self, List<Agent> neighbours) {
            Vec push = Vec.ZERO;
            for (Agent other : neighbours) {
                Vec away = self.position.minus(other.position);
                double distance = away.length();
                if (distance > 0 && distance < room) push = push.plus(away.times(1 / (distance * distance)));
            }
            return push.times(3);
        }
    }

    record Alignment(double weight) implements Rule {
        public Vec steer(Agent self, List<Agent> neighbours) {
            Vec sum = Vec.ZERO;
            for (Agent other : neighbours) sum = sum.plus(other.velocity);
            return sum.times(1.0 / neighbours.size()).minus(self.velocity).times(weight);
        }
    }

    record Cohesion(double weight) implements Rule {
        public Vec steer(Agent self, List<Agent> neighbours) {
            Vec sum = neighbours.stream().map(other -> other.position).reduce(Vec.ZERO, Vec::plus);
            return sum.times(1.0 / neighbours.size()).minus(self.position).times(weight);
        }
    }

    static class Escape implements Rule {
        public Vec steer(Agent self, List<Agent> neighbours) {
            Vec push = Vec.ZERO;
            for (Agent other : neighbours) {
                if (other.isDangerous()) push = push.plus(self.position.minus(other.position));
            }
            return push;
        }
    }

    static class Chase implements Rule {
        public Vec steer(Agent self, List<Agent> neighbours) {
            Vec nearest = null;
            for (Agent other : neighbours) {
                if (other.isDangerous()) continue;
                Vec offset = other.position.minus(self.position);
                if (nearest == null || offset.length() < nearest.length()) nearest = offset;
            }
            return nearest == null ? Vec.ZERO : nearest;
        }
    }

    abstract static class Agent {
        Vec position;
        Vec velocity;
        private Vec force = Vec.ZERO;

        Agent(Random random) {
            position = new Vec(random.nextDouble(), random.nextDouble()).times(SIDE);
            velocity = new Vec(random.nextDouble() - 0.5, random.nextDouble() - 0.5).times(4);
        }

        abstract List<Rule> rules();

        abstract double topSpeed();

        boolean isDangerous() {
            return false;
        }

        void plan(List<Agent> neighbours) {
            force = Vec.ZERO;
            if (neighbours.isEmpty()) return;
            for (Rule rule : rules()) force = force.plus(rule.steer(this, neighbours).limit(0.5));
        }

        void move() {
            velocity = velocity.plus(force).limit(topSpeed());
            position = position.plus(velocity).wrap();
        }
    }

    static class Bird extends Agent {
        static final List<Rule> RULES =
                List.of(new Separation(10), new Alignment(0.1), new Cohesion(0.01), new Escape());

        Bird(Random random) {
            super(random);
        }

        @Override
        List<Rule> rules() {
            return RULES;
        }

        @Override
        double topSpeed() {
            return 3;
        }
    }

    static class Hawk extends Agent {
        static final List<Rule> RULES = List.of(new Chase(), new Separation(4));

        Hawk(Random random) {
            super(random);
        }

        @Override
        List<Rule> rules() {
            return RULES;
        }

        @Override
        double topSpeed() {
            return 3.5;
        }

        @Override
        boolean isDangerous() {
            return true;
        }
    }

    static class Grid {
        record Square(int column, int row) {
            static Square of(Vec position) {
                return new Square((int) (position.x / SIGHT), (int) (position.y / SIGHT));
            }
        }

        private final Map<Square, List<Agent>> squares = new HashMap<>();

        Grid(List<Agent> agents) {
            for (Agent agent : agents) {
                squares.computeIfAbsent(Square.of(agent.position), square -> new ArrayList<>()).add(agent);
            }
        }

        List<Agent> neighboursOf(Agent self) {
            List<Agent> found = new ArrayList<>();
            Square home = Square.of(self.position);
            for (int column = home.column - 1; column <= home.column + 1; column++) {
                for (int row = home.row - 1; row <= home.row + 1; row++) {
                    for (Agent other : squares.getOrDefault(new Square(column, row), List.of())) {
                        if (other != self && other.position.minus(self.position).length() < SIGHT) found.add(other);
                    }
                }
            }
            return found;
        }
    }

    public static void main(String[] args) {
        double scale = args.length > 0 ? Double.parseDouble(args[0]) : 1.0;
        Random random = new Random(17);
        List<Agent> agents = new ArrayList<>();
        for (int i = 0; i < BIRDS; i++) agents.add(new Bird(random));
        for (int i = 0; i < HAWKS; i++) agents.add(new Hawk(random));
        long sightings = 0;
        for (int step = 0; step < Math.max(1, STEPS * scale); step++) {
            Grid grid = new Grid(agents);
            for (Agent agent : agents) {
                List<Agent> neighbours = grid.neighboursOf(agent);
                sightings += neighbours.size();
                agent.plan(neighbours);
            }
            agents.forEach(Agent::move);
        }
        long checksum = 0;
        for (Agent agent : agents) checksum = checksum * 31 + Math.round(agent.position.length() * 1000);
        System.out.println(sightings + " " + checksum);
    }
}
