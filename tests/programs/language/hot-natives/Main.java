public class Main {
    static final Object LOCK = new Object();
    static int turn;
    static long passed;

    static class Cell implements Cloneable {
        int value;

        Cell copy() throws CloneNotSupportedException { return (Cell) clone(); }
    }

    static class Plain {
        Object copy() throws CloneNotSupportedException { return clone(); }
    }

    /** Calls the natives below `depth` other calls. */
    static int below(int depth, int round, Cell cell) throws CloneNotSupportedException {
        if (depth > 0) return below(depth - 1, round, cell) + 1;
        int[][] grid = new int[2][round % 50 == 49 ? -1 : 3];
        if (round % 70 == 69) new Plain().copy();
        int[] copy = grid[1].clone();
        copy[0] = round + ((long[]) java.lang.reflect.Array.newInstance(long.class, round % 7)).length;
        Cell twin = cell.copy();
        twin.value += copy[0] + grid[1][0];
        return twin.value + (twin.getClass() == Cell.class ? 1 : 0) + (grid.getClass() == int[][].class ? 2 : 0);
    }

    static Class<?> classOf(Object object) { return object.getClass(); }

    /** While one thread waits in a native, the other runs machine code and has methods compiled anew. */
    static void play(int me, int rounds) {
        for (int round = 0; round < rounds; round++) {
            synchronized (LOCK) {
                try {
                    while (turn != me) LOCK.wait();
                } catch (InterruptedException e) {
                    throw new AssertionError(e);
                }
                passed = passed * 31 + (round > rounds / 2 ? new Cell().value + me : round);
                turn = 1 - me;
                LOCK.notifyAll();
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Cell cell = new Cell();
        cell.value = 5;
        long sum = 0;
        int negative = 0, refused = 0, nulls = 0, frames = 0;
        for (int round = 0; round < 8000; round++) {
            try {
                sum += below(round % 100 == 0 ? 200 : round % 5, round, cell);
                sum += classOf(round % 90 == 89 ? null : round % 2 == 0 ? "" : cell).getName().length();
            } catch (NegativeArraySizeException e) {
                negative++;
                frames += e.getStackTrace().length;
            } catch (CloneNotSupportedException e) {
                refused++;
                frames += e.getStackTrace().length;
            } catch (NullPointerException e) {
                nulls++;
            }
        }
        System.out.println(sum + " " + negative + " " + refused + " " + nulls + " " + frames + " " + cell.value);

        Thread other = new Thread(() -> play(1, 8000));
        other.start();
        play(0, 8000);
        other.join();
        System.out.println(passed);
    }
}
