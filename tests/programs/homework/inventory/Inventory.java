import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.InputMismatchException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Scanner;

public class Inventory {
    record Product(String name, int count, double price) {
        Product {
            if (count < 0) throw new IllegalArgumentException("negative count: " + count);
        }

        static Product parse(String line) {
            String[] parts = line.split("\\|");
            return new Product(parts[0].strip(), Integer.parseInt(parts[1].strip()), Double.parseDouble(parts[2]));
        }
    }

    public static void main(String[] args) throws IOException {
        Scanner in = new Scanner(System.in);
        Map<String, Product> stock = new LinkedHashMap<>();
        while (in.hasNextLine()) {
            System.out.print("Choice: ");
            try {
                int choice = in.nextInt();
                in.nextLine();
                if (choice == 0) break;
                Product product = Product.parse(in.nextLine());
                stock.merge(product.name(), product,
                        (old, added) -> new Product(old.name(), old.count() + added.count(), added.price()));
            } catch (InputMismatchException e) {
                System.out.println("not a number: " + in.nextLine());
            } catch (RuntimeException e) {
                System.out.println(e);
            }
        }
        try (PrintStream out = new PrintStream("stock.txt", "UTF-8")) {
            for (Product product : stock.values())
                out.printf(
                        "%-10.10s|%4d|%,12.2f%n", product.name(), product.count(), product.count() * product.price());
        }
        System.out.print(Files.readString(Path.of("stock.txt")));
    }
}
