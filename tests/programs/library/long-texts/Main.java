import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.Scanner;

public class Main {
    static InputStream stream(String text) { return new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)); }

    public static void main(String[] args) throws IOException {
        System.out.println("ab".repeat(1_000_000).matches("^[ab]*$"));
        System.out.println("ab\r\n".replaceAll("b$", "c").equals("ac\r\n"));
        System.out.println("é".repeat(200).matches("\\p{L}{1,255}"));
        System.out.println("é ".repeat(50_000).split("\\s+").length);

        Scanner numbers = new Scanner("12\r\n".repeat(50_000));
        int sum = 0;
        while (numbers.findWithinHorizon("\\d+", 0) != null) {
            sum += Integer.parseInt(numbers.match().group());
            numbers.skip("(\r\n|\n)?");
        }
        System.out.println(sum);
        System.out.println(new Scanner(stream("x".repeat(1_000_000))).nextLine().length());

        String mixed = "a中😀é".repeat(9_000);
        System.out.println(new Scanner(stream(mixed), "UTF-8").useDelimiter("\\A").next().equals(mixed));
        byte[] damaged = {'a', (byte) 0xE4, (byte) 0xB8, 'b', (byte) 0xED, (byte) 0xA0, (byte) 0x80, (byte) 0xF0};
        System.out.println(new String(damaged, StandardCharsets.UTF_8).replace('\uFFFD', '?'));

        // The halves of a pair may come in two calls.
        System.out.print('\uD83D');
        System.out.println("\uDE00 \uD83D!");
    }
}
