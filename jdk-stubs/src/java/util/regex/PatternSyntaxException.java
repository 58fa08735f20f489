package java.util.regex;

/** A regular expression is faulty. */
public class PatternSyntaxException extends IllegalArgumentException {
    private static final long serialVersionUID = -3864639126226059218L;

    private final String desc;
    private final String pattern;
    private final int index;

    public PatternSyntaxException(String description, String pattern, int index) {
        desc = description;
        this.pattern = pattern;
        this.index = index;
    }

    public String getDescription() { return desc; }
    public String getPattern() { return pattern; }
    public int getIndex() { return index; }

    public String getMessage() {
        String message = desc + (index >= 0 ? " near index " + index : "") + System.lineSeparator() + pattern;
        return index >= 0 && pattern != null && index < pattern.length()
                ? message + System.lineSeparator() + " ".repeat(index) + "^" : message;
    }
}
