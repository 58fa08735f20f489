public class Main {
    static void level0() {
        level1();
        level1();
        level1();
        level1();
        level1();
        level1();
    }

    static void level1() {
        level2();
        level2();
        level2();
        level2();
        level2();
        level2();
    }

    static void level2() {
        level3();
        level3();
        level3();
        level3();
        level3();
        level3();
    }

    static void level3() {
        level4();
        level4();
        level4();
        level4();
        level4();
        level4();
    }

    static void level4() {
        level5();
        level5();
        level5();
        level5();
        level5();
        level5();
    }

    static void level5() {
        level6();
        level6();
        level6();
        level6();
        level6();
        level6();
    }

    static void level6() {
        level7();
        level7();
        level7();
        level7();
        level7();
        level7();
    }

    static void level7() {}

    static int round(int number) {
        if (number % 100_000 == 0) {
            level0();
        }
        return 1;
    }

    public static void main(String[] args) {
        int rounds = 0;
        for (int i = 0; i <= 1_000_000; i++) {
            rounds += round(i);
        }
        System.out.println(rounds);
    }
}
