package java.util;

/** Breaks a string at any of a set of characters. */
public class StringTokenizer implements Enumeration<Object> {
    private final String text;
    private String delimiters;
    private final boolean returnsDelimiters;
    private int position;

    public StringTokenizer(String text) { this(text, " \t\n\r\f"); }
    public StringTokenizer(String text, String delimiters) { this(text, delimiters, false); }

    public StringTokenizer(String text, String delimiters, boolean returnsDelimiters) {
        this.text = Objects.requireNonNull(text);
        this.delimiters = delimiters;
        this.returnsDelimiters = returnsDelimiters;
    }

    /** Past the characters at `index` that are delimiters, or past those that are not. */
    private int skip(int index, boolean delimiter) {
        while (index < text.length()) {
            int c = text.charAt(index);
            if (c >= Character.MIN_SURROGATE) c = text.codePointAt(index);
            if (delimiters.indexOf(c) >= 0 != delimiter) break;
            index += c > Character.MAX_VALUE ? 2 : 1;
        }
        return index;
    }

    private int tokenStart(int index) { return returnsDelimiters ? index : skip(index, true); }

    private int tokenEnd(int start) {
        int end = skip(start, false);
        return end > start ? end : text.offsetByCodePoints(start, 1);
    }

    public boolean hasMoreTokens() { return tokenStart(position) < text.length(); }
    public boolean hasMoreElements() { return hasMoreTokens(); }
    public Object nextElement() { return nextToken(); }

    public String nextToken() {
        int start = tokenStart(position);
        if (start >= text.length()) throw new NoSuchElementException();
        position = tokenEnd(start);
        return text.substring(start, position);
    }

    public String nextToken(String delimiters) {
        this.delimiters = delimiters;
        return nextToken();
    }

    public int countTokens() {
        int count = 0;
        for (int i = tokenStart(position); i < text.length(); i = tokenStart(tokenEnd(i))) count++;
        return count;
    }
}
