import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.concurrent.Callable;

public class Main {
    static final int ROUNDS = 70_000;

    public static class Account {
        public long balance;

        public Account(long balance) {
            if (balance < 0) throw new IllegalStateException("in debt");
            this.balance = balance;
        }

        public long add(int amount) {
            if (amount < 0) throw new ClassCastException("of its own");
            return balance += amount;
        }

        public static String caller(boolean asks) {
            if (!asks) return "";
            return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE).getCallerClass().getName();
        }
    }

    static void attempt(Callable<Object> action) {
        try {
            System.out.println(action.call());
        } catch (InvocationTargetException e) {
            System.out.println("the target threw " + e.getCause());
        } catch (Exception e) {
            System.out.println(e.getClass().getName());
        }
    }

    static Class<?> whoAsks() {
        return MethodHandles.lookup().lookupClass();
    }

    public static void main(String[] args) throws Exception {
        Method add = Account.class.getMethod("add", int.class);
        Method caller = Account.class.getMethod("caller", boolean.class);
        Method lookup = MethodHandles.class.getMethod("lookup");
        Constructor<Account> constructor = Account.class.getConstructor(long.class);
        Field balance = Account.class.getField("balance");
        Field hidden = Secretive.class.getDeclaredField("hidden");
        Account account = new Account(0);
        for (int rounds : new int[] {1, ROUNDS}) {
            long sum = 0;
            for (int round = 0; round < rounds; round++) {
                Account other = constructor.newInstance(round);
                sum += (Long) add.invoke(other, (short) 2) + balance.getLong(other) + Secretive.read(hidden);
                caller.invoke(null, false);
                if (whoAsks() != Main.class || Secretive.whoAsks() != Secretive.class) throw new AssertionError();
            }
            System.out.println(sum);
            attempt(() -> add.invoke(account, 'a'));
            attempt(() -> add.invoke(account, -1));
            attempt(() -> add.invoke(account, 1L));
            attempt(() -> add.invoke(account, (Object) null));
            attempt(() -> add.invoke(account));
            attempt(() -> add.invoke("another class", 1));
            attempt(() -> add.invoke(null, 1));
            attempt(() -> constructor.newInstance(-1));
            attempt(() -> constructor.newInstance("text"));
            attempt(() -> caller.invoke(null, true));
            attempt(() -> lookup.invoke(null));
            attempt(() -> hidden.getInt(null));
        }
    }
}

class Secretive {
    private static int hidden = 3;

    static int read(Field field) throws IllegalAccessException {
        return field.getInt(null);
    }

    static Class<?> whoAsks() {
        return MethodHandles.lookup().lookupClass();
    }
}
