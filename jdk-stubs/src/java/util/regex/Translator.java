package java.util.regex;

import cortado.internal.Unsupported;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Parses a pattern, with Java's error messages, and rewrites it for the VM's engine (the fancy-regex crate).
 * The two dialects differ in what flags, anchors and classes mean, so the result spells all of those out.
 */
final class Translator {
    private static final int END = -1;
    private static final String NOTHING = "[^\\x00-\\x{10FFFF}]";
    private static final List<String> LOOKAROUNDS = List.of("(?=", "(?!", "(?<");
    /** Each letter's index is the bit of its flag. */
    private static final String FLAG_LETTERS = "dixm su U";

    private final String pattern;
    private int position;
    private int flags;
    /** Whether the position is between `\Q` and `\E`. */
    private boolean quoting;
    /** Set by `escape` when it has read a class and not a character. */
    private String escapedClass;

    int groupCount;
    final Map<String, Integer> groupNames = new HashMap<>();

    Translator(String pattern, int flags) {
        this.pattern = pattern;
        this.flags = flags;
        quoting = has(Pattern.LITERAL);
    }

    String translate() {
        if (has(0x80)) throw Unsupported.feature("Pattern.CANON_EQ");
        String result = alternatives();
        if (peek() != END) throw error("Unmatched closing ')'", position - 1);
        return result;
    }

    private boolean has(int flag) { return (flags & flag) != 0; }

    private PatternSyntaxException error(String description, int index) {
        return new PatternSyntaxException(description, pattern, index);
    }

    // Reading

    private int raw() { return position < pattern.length() ? pattern.codePointAt(position) : END; }

    private int takeRaw() {
        int c = raw();
        position += Character.charCount(c);
        return c;
    }

    private boolean takeRaw(String expected) {
        boolean found = pattern.startsWith(expected, position);
        if (found) position += expected.length();
        return found;
    }

    /** The next character that counts: past quotation marks, and past comments and white space if they are allowed. */
    private int peek() {
        while (!has(Pattern.LITERAL)) {
            if (takeRaw(quoting ? "\\E" : "\\Q")) quoting = !quoting;
            else if (quoting || !has(Pattern.COMMENTS)) break;
            else if (raw() == ' ' || raw() >= '\t' && raw() <= '\r') position++;
            else if (raw() != '#') break;
            else while (raw() != END && raw() != '\n') position++;
        }
        return raw();
    }

    private boolean at(char operator) { return peek() == operator && !quoting; }

    private boolean take(char operator) {
        boolean found = at(operator);
        if (found) position++;
        return found;
    }

    /** The value of up to `most` digits, or -1 if there are fewer than `least`. */
    private int number(int radix, int least, int most) {
        long value = 0;
        int count = 0;
        for (; count < most && raw() < 128 && Character.digit(raw(), radix) >= 0; count++) {
            value = Math.min(value * radix + Character.digit(takeRaw(), radix), Integer.MAX_VALUE);
        }
        return count < least ? -1 : (int) value;
    }

    // Structure

    private String alternatives() {
        StringBuilder out = new StringBuilder();
        while (peek() != END && !at(')')) {
            if (take('|')) out.append('|');
            else if (!takeFlags()) out.append(repeated(atom()));
        }
        return out.toString();
    }

    /** Reads a `(?flags)`, which holds to the end of the enclosing group. */
    private boolean takeFlags() {
        int start = position;
        int before = flags;
        if (at('(') && takeRaw("(?")) {
            readFlags();
            if (takeRaw(")")) return true;
        }
        position = start;
        flags = before;
        return false;
    }

    private String repeated(String atom) {
        String quantifier = take('*') ? "*" : take('+') ? "+" : take('?') ? "?" : take('{') ? bounds() : "";
        if (quantifier.isEmpty()) return atom;
        boolean possessive = take('+');
        if (!possessive && take('?')) quantifier += "?";
        // The engine refuses to repeat what has no width.
        if (atom.isEmpty() || atom.equals("(?:)")
                || LOOKAROUNDS.contains(atom.substring(0, Math.min(3, atom.length())))) {
            return quantifier.startsWith("+") || quantifier.startsWith("{") && !quantifier.startsWith("{0")
                    ? atom : "(?:" + atom + "|)";
        }
        return possessive ? "(?>" + atom + quantifier + ")" : atom + quantifier;
    }

    private String bounds() {
        int least = number(10, 1, Integer.MAX_VALUE);
        if (least < 0) throw error("Illegal repetition", position);
        int most = take(',') ? number(10, 1, Integer.MAX_VALUE) : least;
        if (!take('}')) throw error("Unclosed counted closure", position);
        if (most >= 0 && most < least) throw error("Illegal repetition range", position - 1);
        return "{" + least + "," + (most < 0 ? "" : most) + "}";
    }

    private String atom() {
        if (at('{')) return "";
        int c = takeRaw();
        if (quoting) return literal(c);
        return switch (c) {
            case '(' -> group();
            case '[' -> folded(brackets());
            case '\\' -> escapedAtom();
            case '.' -> has(Pattern.DOTALL) ? "(?s:.)" : "[^" + lineEnds() + "]";
            case '^' -> has(Pattern.MULTILINE)
                    ? "(?:(?<![^" + lineEnds() + "])" + notInsideLineEnd() + "(?!\\z))" : "(?:\\A)";
            case '$' -> lineEnd(has(Pattern.MULTILINE));
            case '*', '+', '?' -> throw error("Dangling meta character '" + (char) c + "'", position - 1);
            default -> literal(c);
        };
    }

    private String lineEnds() { return has(Pattern.UNIX_LINES) ? "\\n" : "\\n\\r\\x85\\x{2028}\\x{2029}"; }
    private String notInsideLineEnd() { return has(Pattern.UNIX_LINES) ? "" : "(?!(?<=\\r)\\n)"; }

    String lineEnd(boolean anyLine) {
        String pair = has(Pattern.UNIX_LINES) ? "" : "\\r\\n|";
        String ahead = anyLine ? "(?![^" + lineEnds() + "])" : "(?=(?:" + pair + "[" + lineEnds() + "])?\\z)";
        return "(?:" + ahead + notInsideLineEnd() + ")";
    }

    private String group() {
        int outerFlags = flags;
        String opening = "(";
        if (!takeRaw("?")) {
            groupCount++;
        } else if (takeRaw(":") || takeRaw("=") || takeRaw("!") || takeRaw(">") || takeRaw("<=") || takeRaw("<!")) {
            opening = pattern.substring(pattern.lastIndexOf('(', position - 1), position);
        } else if (takeRaw("<")) {
            String name = groupName();
            if (groupNames.put(name, ++groupCount) != null) {
                throw error("Named capturing group <" + name + "> is already defined", position - 1);
            }
        } else {
            readFlags();
            if (!takeRaw(":")) throw error("Unknown inline modifier", position);
            opening = "(?:";
        }
        String body = alternatives();
        if (!take(')')) throw error("Unclosed group", pattern.length());
        flags = outerFlags;
        return opening + body + ")";
    }

    private String groupName() {
        int start = position;
        if (!isLetter(raw())) throw error("capturing group name does not start with a Latin letter", position);
        while (isLetter(raw()) || raw() >= '0' && raw() <= '9') position++;
        if (!takeRaw(">")) throw error("named capturing group is missing trailing '>'", position);
        return pattern.substring(start, position - 1);
    }

    private void readFlags() {
        for (boolean on = true; raw() == '-' || raw() > ' ' && FLAG_LETTERS.indexOf(raw()) >= 0; position++) {
            if (raw() == '-') on = false;
            else if (on) flags |= 1 << FLAG_LETTERS.indexOf(raw());
            else flags &= ~(1 << FLAG_LETTERS.indexOf(raw()));
        }
    }

    // Characters

    private static boolean isLetter(int c) { return c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z'; }
    private static boolean isSurrogate(int c) { return c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE; }

    private static String spelled(int c) {
        return isLetter(c) ? String.valueOf((char) c) : "\\x{" + Integer.toHexString(c) + "}";
    }

    private boolean foldsUnicode() {
        return has(Pattern.CASE_INSENSITIVE) && has(Pattern.UNICODE_CASE | Pattern.UNICODE_CHARACTER_CLASS);
    }

    private String folded(String text) { return foldsUnicode() ? "(?i:" + text + ")" : text; }

    private String literal(int c) {
        return has(Pattern.CASE_INSENSITIVE) || isSurrogate(c) ? folded("[" + range(c, c) + "]") : spelled(c);
    }

    /** The inside of brackets for a range, with the other case of its ASCII letters if case is ignored. */
    private String range(int low, int high) {
        // The engine's text has no surrogates: pairs are single characters, and a lone one is U+FFFD.
        if (isSurrogate(low)) low = Character.MAX_SURROGATE + 1;
        if (isSurrogate(high)) high = Character.MIN_SURROGATE - 1;
        String range = span(low, high);
        if (!has(Pattern.CASE_INSENSITIVE)) return range;
        int shift = 'a' - 'A';
        return range + span(Math.max(low, 'a') - shift, Math.min(high, 'z') - shift)
                + span(Math.max(low, 'A') + shift, Math.min(high, 'Z') + shift);
    }

    private static String span(int low, int high) {
        return low > high ? NOTHING : low == high ? spelled(low) : spelled(low) + "-" + spelled(high);
    }

    private String brackets() {
        StringBuilder out = new StringBuilder(takeRaw("^") ? "[^" : "[");
        for (boolean first = true; first || !take(']'); first = false) {
            if (peek() == END) throw error("Unclosed character class", pattern.length() - 1);
            if (take('[')) out.append(brackets());
            else if (!quoting && takeRaw("&&")) out.append(first || at(']') ? "" : "&&");
            else out.append(member());
        }
        return out.append(']').toString();
    }

    private String member() {
        int low = memberCharacter();
        if (low == END) return escapedClass;
        boolean isRange = at('-') && !pattern.startsWith("-]", position) && !pattern.startsWith("-[", position);
        if (!isRange) return range(low, low);
        position++;
        int high = peek() == END ? END : memberCharacter();
        if (high < low) {
            throw error("Illegal character range",
                    Math.min(position - (high == END && peek() == END ? 0 : 1), pattern.length()));
        }
        return range(low, high);
    }

    private int memberCharacter() { return take('\\') ? escape() : takeRaw(); }

    // Escapes

    private String escapedAtom() {
        int letter = raw();
        if (letter >= '1' && letter <= '9' || letter == 'k') return backReference();
        boolean unicode = has(Pattern.UNICODE_CHARACTER_CLASS);
        String word = "[" + CharacterClasses.forLetter('w', unicode) + "]";
        String special = switch (letter) {
            case 'A' -> "(?:\\A)";
            case 'z' -> "(?:\\z)";
            case 'Z' -> lineEnd(false);
            case 'b' -> "(?:(?<=" + word + ")(?!" + word + ")|(?<!" + word + ")(?=" + word + "))";
            case 'B' -> "(?:(?<=" + word + ")(?=" + word + ")|(?<!" + word + ")(?!" + word + "))";
            case 'R' -> "(?:\\r\\n|[" + CharacterClasses.forLetter('v', false) + "])";
            case 'G' -> "(?:\\G)";
            case 'X', 'N' -> throw Unsupported.feature("\\" + (char) letter + " in a pattern");
            default -> null;
        };
        if (special != null) {
            position++;
            return special;
        }
        int c = escape();
        return c == END ? escapedClass : literal(c);
    }

    private String backReference() {
        Integer group = takeRaw() - '0';
        if (group > 9) {
            if (!takeRaw("<")) throw error("\\k is not followed by '<' for named capturing group", position);
            String name = groupName();
            group = groupNames.get(name);
            if (group == null) throw error("named capturing group <" + name + "> does not exist", position - 1);
        } else {
            while (raw() >= '0' && raw() <= '9' && 10 * group + raw() - '0' <= groupCount) {
                group = 10 * group + takeRaw() - '0';
            }
        }
        if (group > groupCount) return NOTHING;
        return (has(Pattern.CASE_INSENSITIVE) ? "(?i:\\" : "(?:\\") + group + ")";
    }

    /** Reads what follows a backslash. Returns the character, or END after setting `escapedClass`. */
    private int escape() {
        if (raw() == END) throw error("Unescaped trailing backslash", pattern.length());
        int c = takeRaw();
        int control = "tnrfae".indexOf(c);
        if (control >= 0) return "\t\n\r\f\007\033".charAt(control);
        switch (c) {
            case '0': return checked(number(8, 1, raw() <= '3' ? 3 : 2), "Illegal octal escape sequence");
            case 'x': return hexadecimal();
            case 'u': return unicode();
            case 'c': return checked(raw() == END ? -1 : takeRaw() ^ 64, "Illegal control escape sequence");
            default: break;
        }
        if (!isLetter(c) && (c < '0' || c > '9')) return c;
        int lower = c | 'a' - 'A';
        String members = lower == 'p'
                ? property() : CharacterClasses.forLetter(lower, has(Pattern.UNICODE_CHARACTER_CLASS));
        if (members == null) throw error("Illegal/unsupported escape sequence", position - 1);
        escapedClass = (c == lower ? "[" : "[^") + members + "]";
        return END;
    }

    private int checked(int c, String description) {
        if (c < 0) throw error(description, position);
        return c;
    }

    private int hexadecimal() {
        if (!takeRaw("{")) return checked(number(16, 2, 2), "Illegal hexadecimal escape sequence");
        int c = checked(number(16, 1, Integer.MAX_VALUE), "Illegal hexadecimal escape sequence");
        if (c > Character.MAX_CODE_POINT) throw error("Hexadecimal codepoint is too big", position - 1);
        return checked(takeRaw("}") ? c : -1, "Unclosed hexadecimal escape sequence");
    }

    private int unicode() {
        char first = (char) checked(number(16, 4, 4), "Illegal Unicode escape sequence");
        int after = position;
        char second = Character.isHighSurrogate(first) && takeRaw("\\u") ? (char) number(16, 4, 4) : 0;
        if (Character.isLowSurrogate(second)) return Character.toCodePoint(first, second);
        position = after;
        return first;
    }

    private String property() {
        boolean braces = takeRaw("{");
        int end = braces ? pattern.indexOf('}', position) : Math.min(position + 1, pattern.length());
        if (end < 0) throw error("Unclosed character family", pattern.length());
        String name = pattern.substring(position, end);
        position = braces ? end + 1 : end;
        if (name.isEmpty()) throw error("Empty character family", position - 1);
        if (has(Pattern.CASE_INSENSITIVE) && (name.equals("Lower") || name.equals("Upper"))) name = "Alpha";
        if (has(Pattern.CASE_INSENSITIVE) && (name.equals("Ll") || name.equals("Lu") || name.equals("Lt"))) name = "LC";
        String members = CharacterClasses.forName(name, has(Pattern.UNICODE_CHARACTER_CLASS));
        if (members == null) throw error("Unknown character property name {" + name + "}", position - 1);
        return members;
    }
}
