import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

public class Main {
    static class Cell {
        volatile Object value;
        int count;
    }

    static final VarHandle VALUE;
    static final VarHandle COUNT;
    static Cell kept;

    static {
        try {
            VALUE = MethodHandles.lookup().findVarHandle(Cell.class, "value", Object.class);
            COUNT = MethodHandles.lookup().findVarHandle(Cell.class, "count", int.class);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static int use(int i) {
        Cell cell = new Cell();
        cell.count = i;
        VALUE.setRelease(cell, "first");
        COUNT.compareAndSet(cell, i, i + 1);
        if (i == 2_999_999) kept = cell;
        return cell.count + ((String) cell.value).length();
    }

    public static void main(String[] args) {
        long sum = 0;
        for (int i = 0; i < 3_000_000; i++) {
            sum += use(i);
        }
        System.out.println(sum + " " + kept.value + " " + kept.count);
    }
}
