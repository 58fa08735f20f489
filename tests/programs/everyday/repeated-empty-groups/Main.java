import java.util.regex.Matcher;
import java.util.regex.Pattern;

public class Main {
    public static void main(String[] args) {
        String[] bodies = {"", "\\A", "(?=a)", "(?!b|c)", "a*", "a?", "a|", "\\b?", "a{0}", "(?>\\b|c)"};
        for (String body : bodies) {
            StringBuilder line = new StringBuilder(body + ":");
            for (String count : "* + ? {0,1} {0,2} {2,} *? +? *+ ?+".split(" ")) {
                Matcher matcher = Pattern.compile("(" + body + ")" + count + "a*b").matcher("aab");
                line.append(' ').append(matcher.matches() ? matcher.start(1) + "-" + matcher.end(1) : "none");
            }
            System.out.println(line);
        }
    }
}
