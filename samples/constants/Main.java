public class Main {
    public static void main(String[] args) {
        System.out.println(CompileTime.GREETING);
        System.out.println(RunTime.LENGTH);
    }
}

class CompileTime {
    static final String GREETING = "hello, " + "world";

    static {
        System.out.println("never printed");
    }
}

class RunTime {
    static final int FIXED = 6 * 7;
    static final int LENGTH = "hello".length();
    static final Integer BOXED = 1;
}
