public class Single {
    static int counter1;
    static int counter2 = 0;
    private static final Single INSTANCE = new Single();

    private Single() {
        counter1++;
        counter2++;
    }

    static Single instance() {
        return INSTANCE;
    }
}
