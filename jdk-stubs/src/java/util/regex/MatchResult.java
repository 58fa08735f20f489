package java.util.regex;

/** Where a pattern matched, and where its groups did. */
public interface MatchResult {
    int start();
    int start(int group);
    int end();
    int end(int group);
    String group();
    String group(int group);
    int groupCount();
    int start(String name);
    int end(String name);
    String group(String name);
}
