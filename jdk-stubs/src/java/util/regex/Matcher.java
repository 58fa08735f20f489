package java.util.regex;

import java.util.Map;
import java.util.function.Function;

/** Matches one pattern against one text. */
public final class Matcher implements MatchResult {
    private Pattern pattern;
    private Backtracker engine;
    private CharSequence input;
    private String text;
    private boolean matched;
    private int searchFrom;
    private int appended;

    Matcher(Pattern pattern, CharSequence input) { usePattern(pattern).reset(input); }

    public Pattern pattern() { return pattern; }
    public int regionStart() { return engine.from; }
    public int regionEnd() { return engine.to; }
    public boolean hitEnd() { return engine.hitEnd; }
    public boolean requireEnd() { return engine.requireEnd; }
    public Matcher reset() { return reset(input); }

    public Matcher usePattern(Pattern pattern) {
        if (pattern == null) throw new IllegalArgumentException("Pattern cannot be null");
        this.pattern = pattern;
        engine = new Backtracker(pattern, engine);
        matched = false;
        return this;
    }

    public Matcher useTransparentBounds(boolean isTransparent) {
        engine.isTransparent = isTransparent;
        return this;
    }

    public Matcher useAnchoringBounds(boolean isAnchoring) {
        engine.isAnchoring = isAnchoring;
        return this;
    }

    public Matcher reset(CharSequence input) {
        this.input = input;
        engine.text = text = input.toString();
        return region(0, text.length());
    }

    public Matcher region(int start, int end) {
        if (start < 0 || start > text.length()) throw new IndexOutOfBoundsException("start");
        if (end < 0 || end > text.length()) throw new IndexOutOfBoundsException("end");
        if (start > end) throw new IndexOutOfBoundsException("start > end");
        engine.from = searchFrom = start;
        engine.to = end;
        engine.lastEnd = -1;
        matched = false;
        appended = 0;
        return this;
    }

    // Matching

    public boolean matches() { return search(engine.from, false, engine.to); }
    public boolean lookingAt() { return search(engine.from, false, -1); }
    public boolean find() { return search(searchFrom, true, -1); }

    public boolean find(int from) {
        if (from < 0 || from > input.length()) throw new IndexOutOfBoundsException("Illegal start index");
        return reset().search(from, true, -1);
    }

    private boolean search(int from, boolean searches, int end) {
        if (engine.lastEnd < 0) engine.lastEnd = from;
        matched = engine.find(from, searches, end);
        if (matched) {
            engine.lastEnd = end();
            // After an empty match the search moves on, or it would find the same again.
            searchFrom = start() == end() ? end() + 1 : end();
        }
        return matched;
    }

    // The result

    public boolean hasMatch() { return matched; }
    public int groupCount() { return pattern.groupCount; }
    public Map<String, Integer> namedGroups() { return pattern.namedGroups(); }
    public int start() { return start(0); }
    public int end() { return end(0); }
    public String group() { return group(0); }
    public int start(int group) { return bound(group, 0); }
    public int end(int group) { return bound(group, 1); }

    public String group(int group) {
        return start(group) < 0 ? null : text.substring(start(group), end(group));
    }

    public int start(String name) { return start(numberOf(name)); }
    public int end(String name) { return end(numberOf(name)); }
    public String group(String name) { return group(numberOf(name)); }

    private int bound(int group, int side) {
        if (!matched) throw new IllegalStateException("No match found");
        if (group < 0 || group > pattern.groupCount) throw new IndexOutOfBoundsException("No group " + group);
        return engine.registers[2 * group + side];
    }

    private int numberOf(String name) {
        start();
        Integer number = pattern.groupNames.get(name);
        if (number == null) throw new IllegalArgumentException("No group with name <" + name + ">");
        return number;
    }

    public MatchResult toMatchResult() {
        Matcher copy = new Matcher(pattern, text);
        System.arraycopy(engine.registers, 0, copy.engine.registers, 0, engine.registers.length);
        copy.matched = matched;
        return copy;
    }

    public String toString() {
        return "java.util.regex.Matcher[pattern=" + pattern + " region=" + regionStart() + "," + regionEnd()
                + " lastmatch=" + (matched ? group() : "") + "]";
    }

    // Replacing

    public static String quoteReplacement(String text) { return text.replace("\\", "\\\\").replace("$", "\\$"); }

    public StringBuilder appendTail(StringBuilder out) { return out.append(text.substring(appended)); }
    public StringBuffer appendTail(StringBuffer out) { return out.append(text.substring(appended)); }

    public Matcher appendReplacement(StringBuffer out, String replacement) {
        StringBuilder part = new StringBuilder();
        appendReplacement(part, replacement);
        out.append(part);
        return this;
    }

    public Matcher appendReplacement(StringBuilder out, String replacement) {
        int start = start();
        String expanded =
                replacement.indexOf('$') < 0 && replacement.indexOf('\\') < 0 ? replacement : expand(replacement);
        out.append(text.substring(appended, start)).append(expanded);
        appended = end();
        return this;
    }

    private String expand(String template) {
        StringBuilder out = new StringBuilder();
        for (int i = 0; i < template.length(); ) {
            char c = template.charAt(i++);
            if (c == '$') {
                i = expandGroup(template, i, out);
                continue;
            }
            if (c == '\\' && i == template.length()) {
                throw new IllegalArgumentException("character to be escaped is missing");
            }
            out.append(c == '\\' ? template.charAt(i++) : c);
        }
        return out.toString();
    }

    /** Appends the group that is named or numbered at `index`, and returns the index after that. */
    private int expandGroup(String template, int index, StringBuilder out) {
        if (index == template.length()) {
            throw new IllegalArgumentException("Illegal group reference: group index is missing");
        }
        Integer number;
        if (template.charAt(index) == '{') {
            int close = template.indexOf('}', index);
            if (close < 0) throw new IllegalArgumentException("named capturing group is missing trailing '}'");
            number = pattern.groupNames.get(template.substring(index + 1, close));
            if (number == null) {
                throw new IllegalArgumentException("No group with name " + template.substring(index, close + 1));
            }
            index = close + 1;
        } else {
            number = digitAt(template, index++);
            if (number < 0) throw new IllegalArgumentException("Illegal group reference");
            while (digitAt(template, index) >= 0 && 10 * number + digitAt(template, index) <= groupCount()) {
                number = 10 * number + digitAt(template, index++);
            }
        }
        if (start(number) >= 0) out.append(group(number));
        return index;
    }

    private static int digitAt(String text, int index) {
        return index < text.length() && text.charAt(index) <= '9' ? Math.max(text.charAt(index) - '0', -1) : -1;
    }

    public String replaceAll(String replacement) { return replace(replacement, null, true); }
    public String replaceFirst(String replacement) { return replace(replacement, null, false); }
    public String replaceAll(Function<MatchResult, String> replacer) { return replace(null, replacer, true); }
    public String replaceFirst(Function<MatchResult, String> replacer) { return replace(null, replacer, false); }

    private String replace(String replacement, Function<MatchResult, String> replacer, boolean all) {
        if (!reset().find()) return text;
        StringBuilder out = new StringBuilder();
        do appendReplacement(out, replacer != null ? replacer.apply(this) : replacement); while (all && find());
        return appendTail(out).toString();
    }
}
