import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** A spreadsheet: formulas are parsed into trees, and an edit recalculates the cells that depend on it. */
public class Sheet {
    static final int EDITS = 300;
    static final int COLUMNS = 12;
    static final int ROWS = 60;

    record Address(int column, int row) {
        static Address parse(String text) {
            return new Address(text.charAt(0) - 'A', Integer.parseInt(text.substring(1)) - 1);
        }

        @Override
        public String toString() {
            return (char) ('A' + column) + Integer.toString(row + 1);
        }
    }

    interface Formula {
        double evaluate(Sheet sheet);

        default void addInputs(Set<Address> inputs) {}
    }

    record Constant(double value) implements Formula {
        public double evaluate(Sheet sheet) {
            return value;
        }
    }

    record Link(Address target) implements Formula {
        public double evaluate(Sheet sheet) {
            return sheet.valueAt(target);
        }

        public void addInputs(Set<Address> inputs) {
            inputs.add(target);
        }
    }

    record Operation(char operator, Formula left, Formula right) implements Formula {
        public double evaluate(Sheet sheet) {
            double a = left.evaluate(sheet);
            double b = right.evaluate(sheet);
            return switch (operator) {
                case '+' -> a + b;
                case '-' -> a - b;
                case '*' -> a * b;
                default -> b == 0 ? 0 : a / b;
            };
        }

        public void addInputs(Set<Address> inputs) {
            left.addInputs(inputs);
            right.addInputs(inputs);
        }
    }

    enum Summary {
        SUM, AVERAGE, MIN, MAX;

        double of(List<Double> values) {
            double result = values.get(0);
            for (double value : values.subList(1, values.size())) {
                result = switch (this) {
                    case SUM, AVERAGE -> result + value;
                    case MIN -> Math.min(result, value);
                    case MAX -> Math.max(result, value);
                };
            }
            return this == AVERAGE ? result / values.size() : result;
        }
    }

    record Range(Summary summary, Address from, Address to) implements Formula {
        List<Address> addresses() {
            List<Address> addresses = new ArrayList<>();
            for (int row = from.row; row <= to.row; row++) {
                for (int column = from.column; column <= to.column; column++) addresses.add(new Address(column, row));
            }
            return addresses;
        }

        public double evaluate(Sheet sheet) {
            List<Double> values = new ArrayList<>();
            for (Address address : addresses()) values.add(sheet.valueAt(address));
            return summary.of(values);
        }

        public void addInputs(Set<Address> inputs) {
            inputs.addAll(addresses());
        }
    }

    static class Parser {
        private final String text;
        private int position;

        Parser(String text) {
            this.text = text;
        }

        Formula sum() {
            Formula result = product();
            while (peek() == '+' || peek() == '-') result = new Operation(text.charAt(position++), result, product());
            return result;
        }

        private Formula product() {
            Formula result = atom();
            while (peek() == '*' || peek() == '/') result = new Operation(text.charAt(position++), result, atom());
            return result;
        }

        private Formula atom() {
            if (accept('(')) {
                Formula inner = sum();
                expect(')');
                return inner;
            }
            String word = word();
            if (Character.isDigit(word.charAt(0))) return new Constant(Double.parseDouble(word));
            if (!accept('(')) return new Link(Address.parse(word));
            Address from = Address.parse(word());
            expect(':');
            Address to = Address.parse(word());
            expect(')');
            return new Range(Summary.valueOf(word), from, to);
        }

        private String word() {
            int start = position;
            while (Character.isLetterOrDigit(peek())) position++;
            return text.substring(start, position);
        }

        private char peek() {
            return position < text.length() ? text.charAt(position) : '\0';
        }

        private boolean accept(char wanted) {
            if (peek() != wanted) return false;
            position++;
            return true;
        }

        private void expect(char wanted) {
            if (!accept(wanted)) throw new IllegalArgumentException("expected " + wanted + " in " + text);
        }
    }

    static class Cell {
        final Set<Address> inputs = new LinkedHashSet<>();
        final Set<Cell> dependents = new LinkedHashSet<>();
        Formula formula = new Constant(0);
        double value;
        boolean stale;
    }

    private final Map<Address, Cell> cells = new HashMap<>();
    private long recalculated;

    private Cell cellAt(Address address) {
        return cells.computeIfAbsent(address, unused -> new Cell());
    }

    double valueAt(Address address) {
        return refresh(cellAt(address));
    }

    private double refresh(Cell cell) {
        if (cell.stale) {
            cell.value = cell.formula.evaluate(this);
            cell.stale = false;
            recalculated++;
        }
        return cell.value;
    }

    void set(Address address, String text) {
        Cell cell = cellAt(address);
        for (Address input : cell.inputs) cellAt(input).dependents.remove(cell);
        cell.inputs.clear();
        cell.formula = new Parser(text).sum();
        cell.formula.addInputs(cell.inputs);
        for (Address input : cell.inputs) cellAt(input).dependents.add(cell);

        List<Cell> affected = new ArrayList<>();
        Deque<Cell> pending = new ArrayDeque<>(List.of(cell));
        while (!pending.isEmpty()) {
            Cell next = pending.pop();
            if (next.stale) continue;
            next.stale = true;
            affected.add(next);
            for (Cell dependent : next.dependents) pending.push(dependent);
        }
        affected.forEach(this::refresh);
    }

    /** Formulas refer only to earlier rows, so there are no cycles. */
    static String randomFormula(Random random, int row) {
        if (row < 4) return Integer.toString(random.nextInt(1000));
        Address a = new Address(random.nextInt(COLUMNS - 2), row - 2 - random.nextInt(3));
        Address b = new Address(random.nextInt(COLUMNS), row - 1 - random.nextInt(4));
        String range = "(" + a + ":" + new Address(a.column + 2, row - 1) + ")";
        return switch (random.nextInt(6)) {
            case 0 -> Integer.toString(random.nextInt(1000));
            case 1 -> "(" + a + "+" + b + ")/2";
            case 2 -> "(" + a + "*3-" + b + ")/4+" + random.nextInt(100);
            case 3 -> "SUM" + range + "/10+" + b + "/5";
            case 4 -> "MAX" + range + "-MIN" + range;
            default -> "AVERAGE" + range;
        };
    }

    public static void main(String[] args) {
        double scale = args.length > 0 ? Double.parseDouble(args[0]) : 1.0;
        Random random = new Random(11);
        Sheet sheet = new Sheet();
        for (int row = 0; row < ROWS; row++) {
            for (int column = 0; column < COLUMNS; column++) {
                sheet.set(new Address(column, row), randomFormula(random, row));
            }
        }
        long checksum = 0;
        for (int edit = 0; edit < Math.max(1, EDITS * scale); edit++) {
            Address address = new Address(random.nextInt(COLUMNS), random.nextInt(ROWS));
            sheet.set(address, randomFormula(random, address.row));
            checksum = checksum * 31 + Math.round(sheet.valueAt(new Address(edit % COLUMNS, ROWS - 1)) * 100);
        }
        System.out.println(sheet.recalculated + " " + checksum);
    }
}
