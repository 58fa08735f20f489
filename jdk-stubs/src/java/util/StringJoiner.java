package java.util;

/** Joins texts with a delimiter, between a prefix and a suffix. */
public final class StringJoiner {
    private final String delimiter;
    private final String prefix;
    private final String suffix;
    private String emptyValue;
    /** Null until something is added. */
    private StringBuilder joined;

    public StringJoiner(CharSequence delimiter) { this(delimiter, "", ""); }

    public StringJoiner(CharSequence delimiter, CharSequence prefix, CharSequence suffix) {
        this.delimiter = delimiter.toString();
        this.prefix = prefix.toString();
        this.suffix = suffix.toString();
    }

    public StringJoiner setEmptyValue(CharSequence text) {
        emptyValue = text.toString();
        return this;
    }

    public StringJoiner add(CharSequence part) {
        joined = (joined == null ? new StringBuilder() : joined.append(delimiter)).append(part);
        return this;
    }

    public StringJoiner merge(StringJoiner other) { return other.joined == null ? this : add(other.joined.toString()); }
    public int length() { return toString().length(); }

    public String toString() {
        return joined != null ? prefix + joined + suffix : emptyValue != null ? emptyValue : prefix + suffix;
    }
}
