import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;

/** Solvers: shortest paths on a grid, a flood fill over records, backtracking, and dynamic programming. */
public class Search {
    static final int ROUNDS = 40;
    static final int SIZE = 48;
    static final int[][] DIRECTIONS = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};

    record Cell(int row, int column) {}

    record Visit(Cell cell, int distance) {}

    private final int[][] cost = new int[SIZE][SIZE];
    private final boolean[] columns = new boolean[8], rising = new boolean[15], falling = new boolean[15];

    Search(int seed) {
        for (int[] row : cost) {
            for (int column = 0; column < SIZE; column++) {
                seed = seed * 1664525 + 1013904223;
                row[column] = 1 + (seed >>> 8) % 9;
            }
        }
    }

    private boolean isInside(Cell cell) {
        return cell.row() >= 0 && cell.row() < SIZE && cell.column() >= 0 && cell.column() < SIZE;
    }

    int cheapestPath() {
        int[][] best = new int[SIZE][SIZE];
        for (int[] row : best) Arrays.fill(row, Integer.MAX_VALUE);
        Queue<Visit> frontier = new PriorityQueue<>(Comparator.comparingInt(Visit::distance));
        frontier.add(new Visit(new Cell(0, 0), 0));
        while (!frontier.isEmpty()) {
            Visit visit = frontier.poll();
            for (int[] step : DIRECTIONS) {
                Cell next = new Cell(visit.cell().row() + step[0], visit.cell().column() + step[1]);
                if (!isInside(next)) continue;
                int distance = visit.distance() + cost[next.row()][next.column()];
                if (distance < best[next.row()][next.column()]) {
                    best[next.row()][next.column()] = distance;
                    frontier.add(new Visit(next, distance));
                }
            }
        }
        return best[SIZE - 1][SIZE - 1];
    }

    int flood(int highest) {
        Set<Cell> seen = new HashSet<>();
        Queue<Cell> waiting = new ArrayDeque<>();
        waiting.add(new Cell(SIZE / 2, SIZE / 2));
        while (!waiting.isEmpty()) {
            Cell cell = waiting.remove();
            for (int[] step : DIRECTIONS) {
                Cell next = new Cell(cell.row() + step[0], cell.column() + step[1]);
                if (isInside(next) && cost[next.row()][next.column()] <= highest && seen.add(next)) waiting.add(next);
            }
        }
        return seen.size();
    }

    int queens(int row) {
        if (row == columns.length) return 1;
        int solutions = 0;
        for (int column = 0; column < columns.length; column++) {
            if (columns[column] || rising[row + column] || falling[row - column + 7]) continue;
            columns[column] = rising[row + column] = falling[row - column + 7] = true;
            solutions += queens(row + 1);
            columns[column] = rising[row + column] = falling[row - column + 7] = false;
        }
        return solutions;
    }

    static int editDistance(String one, String other) {
        int[][] table = new int[one.length() + 1][other.length() + 1];
        for (int i = 0; i <= one.length(); i++) {
            for (int j = 0; j <= other.length(); j++) {
                if (i == 0 || j == 0) {
                    table[i][j] = i + j;
                } else {
                    int change = table[i - 1][j - 1] + (one.charAt(i - 1) == other.charAt(j - 1) ? 0 : 1);
                    table[i][j] = Math.min(change, Math.min(table[i - 1][j], table[i][j - 1]) + 1);
                }
            }
        }
        return table[one.length()][other.length()];
    }

    public static void main(String[] args) {
        double scale = args.length > 0 ? Double.parseDouble(args[0]) : 1.0;
        long checksum = 0;
        for (int round = 0; round < ROUNDS * scale; round++) {
            Search search = new Search(round);
            checksum = checksum * 31 + search.cheapestPath() + search.flood(8) + search.queens(0);
            checksum = checksum * 31 + editDistance(Arrays.toString(search.cost[0]), Arrays.toString(search.cost[1]));
        }
        System.out.println(checksum);
    }
}
