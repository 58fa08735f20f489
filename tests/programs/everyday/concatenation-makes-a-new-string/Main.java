public class Main {
    public static void main(String[] args) {
        String empty = args.length > 0 ? "x" : "";
        String word = args.length > 0 ? "x" : "word";
        int same = 0;
        for (int i = 0; i < 200_000; i++) {
            if (empty + empty == "") same++;
            if (empty + word == word) same++;
            if ("" + word == word) same++;
        }
        System.out.println(same);
    }
}
