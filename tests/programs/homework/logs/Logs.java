import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

public class Logs {
    static final Pattern LINE = Pattern.compile(
            "^(?<host>\\d{1,3}(?:\\.\\d{1,3}){3}) \\[(.*?)] \"(GET|POST) (\\S+)\" (\\d+)$", Pattern.MULTILINE);

    public static void main(String[] args) {
        String log = String.join("\r\n", "10.0.0.1 [1/Feb] \"GET /a.html?q=1\" 1234567", "rubbish",
                "10.0.0.22 [2/Feb] \"POST /上传\" 50", "10.0.0.1 [2/Feb] \"GET /userName/firstVisit\" 7");
        SortedMap<String, List<Long>> sizes = new TreeMap<>();
        Matcher line = LINE.matcher(log);
        while (line.find()) {
            sizes.computeIfAbsent(line.group("host"), host -> new ArrayList<>()).add(Long.valueOf(line.group(5)));
            System.out.println(
                    line.start(4) + " " + line.group(4).replaceAll("(?<=[a-z])([A-Z])", "_$1").toLowerCase());
            System.out.println(line.group(5).replaceAll("\\B(?=(\\d{3})+(?!\\d))", ","));
        }
        System.out.println(sizes);
        System.out.println(Arrays.toString(log.split("\\R", 3)));
        System.out.println(Pattern.compile("\\b[a-z]", Pattern.CASE_INSENSITIVE)
                        .matcher("war and peace")
                        .replaceAll(match -> match.group().toUpperCase()));
        for (String faulty : List.of("a{2,1}", "[z-a]", "\\y", "(?<1>a)", "\\p{Nope}", "a)")) try {
                Pattern.compile(faulty);
            } catch (PatternSyntaxException e) {
                System.out.println(e.getMessage());
            }
    }
}
