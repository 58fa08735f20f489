package java.lang;

import java.io.BufferedReader;
import java.io.IOError;
import java.io.IOException;
import java.io.InputStreamReader;

/** Line-oriented console input and output for small programs. */
public final class IO {
    private static BufferedReader reader;

    private IO() {}

    public static void println() { System.out.println(); }
    public static void println(Object value) { System.out.println(value); }

    public static void print(Object value) {
        System.out.print(value);
        System.out.flush();
    }

    public static String readln(String prompt) {
        print(prompt);
        return readln();
    }

    public static synchronized String readln() {
        if (reader == null) reader = new BufferedReader(new InputStreamReader(System.in));
        try {
            return reader.readLine();
        } catch (IOException e) {
            throw new IOError(e);
        }
    }
}
