package java.util.regex;

import cortado.internal.Pieces;
import java.io.Serializable;
import java.util.BitSet;
import java.util.Map;
import java.util.function.Predicate;

/** A regular expression. Translator makes instructions of it, and Backtracker runs them. */
public final class Pattern implements Serializable {
    private static final long serialVersionUID = 5073258162644648461L;

    public static final int UNIX_LINES = 0x01;
    public static final int CASE_INSENSITIVE = 0x02;
    public static final int COMMENTS = 0x04;
    public static final int MULTILINE = 0x08;
    public static final int LITERAL = 0x10;
    public static final int DOTALL = 0x20;
    public static final int UNICODE_CASE = 0x40;
    public static final int UNICODE_CHARACTER_CLASS = 0x100;

    /** Recent patterns by hash, because String.matches and its kin compile theirs at every call. */
    private static final Pattern[] RECENT = new Pattern[64];

    private final String pattern;
    private final int flags;
    final transient int groupCount;
    final transient Map<String, Integer> groupNames;
    final transient int[] code;
    final transient CharacterSet[] sets;
    final transient int registerCount;
    final transient BitSet outermostLoops;
    final transient boolean readsPairs;
    /** With those that the pattern itself sets. */
    private final transient int lastFlags;

    private Pattern(String pattern, int flags) {
        if (flags >>> 9 != 0) throw new IllegalArgumentException("Unknown flag 0x" + Integer.toHexString(flags));
        this.pattern = pattern;
        this.flags = flags;
        Translator translator = new Translator(pattern, flags);
        code = translator.translate();
        sets = translator.sets.toArray(new CharacterSet[0]);
        registerCount = translator.registerCount;
        outermostLoops = translator.outermostLoops;
        readsPairs = translator.readsPairs;
        groupCount = translator.groupCount;
        groupNames = translator.groupNames;
        lastFlags = translator.flags;
    }

    public static Pattern compile(String regex) { return compile(regex, 0); }
    public static boolean matches(String regex, CharSequence text) { return compile(regex).matcher(text).matches(); }
    public static String quote(String text) { return "\\Q" + text.replace("\\E", "\\E\\\\E\\Q") + "\\E"; }

    public static Pattern compile(String regex, int flags) {
        int slot = regex.hashCode() & RECENT.length - 1;
        Pattern known = RECENT[slot];
        if (known != null && known.flags == flags && known.pattern.equals(regex)) return known;
        return RECENT[slot] = new Pattern(regex, flags);
    }

    public String pattern() { return pattern; }
    public String toString() { return pattern; }
    public int flags() { return lastFlags; }
    public Map<String, Integer> namedGroups() { return Map.copyOf(groupNames); }
    public Matcher matcher(CharSequence text) { return new Matcher(this, text); }
    public Predicate<String> asPredicate() { return text -> matcher(text).find(); }
    public Predicate<String> asMatchPredicate() { return text -> matcher(text).matches(); }
    public String[] split(CharSequence text) { return split(text, 0); }

    public String[] split(CharSequence input, int limit) {
        String text = input.toString();
        Matcher matcher = matcher(text);
        Pieces pieces = new Pieces(text, limit);
        while (pieces.wantsMore() && matcher.find()) {
            if (matcher.end() > 0) pieces.cut(matcher.start(), matcher.end());
        }
        return pieces.finish();
    }

    private Object readResolve() { return compile(pattern, flags); }
}
