public class Main {
    static volatile Phoenix saved;

    public static void main(String[] args) throws InterruptedException {
        saved = new Phoenix();
        for (int round = 1; round <= 2; round++) {
            saved = null;
            System.gc();
            Thread.sleep(300);
            System.out.println("round " + round + ": " + (saved != null ? "it is back" : "it is gone"));
        }
    }
}

class Phoenix {
    @Override
    @SuppressWarnings({"deprecation", "removal"})
    protected void finalize() {
        Main.saved = this;
    }
}
