import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import javax.tools.ToolProvider;

/**
 * Runs javac for each line of its input, whose arguments are separated by tabs, and prints the exit status. Starting a
 * JVM for each test program would take ten times as long as compiling it.
 */
public class ResidentJavac {
    public static void main(String[] args) throws IOException {
        var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            System.out.println(ToolProvider.getSystemJavaCompiler().run(null, null, null, line.split("\t")));
        }
    }
}
