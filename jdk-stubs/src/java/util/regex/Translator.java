package java.util.regex;

import cortado.internal.Unsupported;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Parses a pattern, with Java's error messages, and makes its instructions. */
final class Translator {
    private static final int END = -1;
    private static final String NOTHING = "[^\\x00-\\x{10FFFF}]";
    /** What follows `(?`, in the order of the kinds of look. */
    private static final List<String> LOOKS = List.of("=", "!", "<=", "<!", ">");
    /** Each letter's index is the bit of its flag. */
    private static final String FLAG_LETTERS = "dixm su U";

    private final String pattern;
    private int position;
    int flags;
    /** Whether the position is between `\Q` and `\E`. */
    private boolean quoting;
    /** Set by `escape` when it has read a class and not a character. */
    private String escapedClass;

    int groupCount;
    final Map<String, Integer> groupNames = new HashMap<>();
    final List<CharacterSet> sets = new ArrayList<>();
    int registerCount;
    /** The first registers of the loops after which only the position matters for the rest of the match. */
    final BitSet outermostLoops = new BitSet();
    private boolean hasReferences;
    /** Whether a search must not start between the halves of a surrogate pair. */
    boolean readsPairs;

    Translator(String pattern, int flags) {
        this.pattern = pattern;
        this.flags = (flags & Pattern.UNICODE_CHARACTER_CLASS) != 0 ? flags | Pattern.UNICODE_CASE : flags;
        quoting = has(Pattern.LITERAL);
    }

    int[] translate() {
        if (has(0x80)) throw Unsupported.feature("Pattern.CANON_EQ");
        Piece result = alternatives();
        if (peek() != END) throw error("Unmatched closing ')'", position - 1);
        if (hasReferences) outermostLoops.clear();
        return Piece.sequence(result, Piece.of(Piece.DONE)).code;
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
            else while (raw() != END && lineEnds().indexOf(raw()) < 0) position++;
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

    private Piece alternatives() {
        List<Piece> row = new ArrayList<>();
        List<Piece> rows = new ArrayList<>();
        while (peek() != END && !at(')')) {
            int firstRegister = registerCount;
            if (take('|')) {
                rows.add(Piece.sequence(row.toArray(new Piece[0])));
                row.clear();
            } else if (!takeFlags()) {
                row.add(repeated(atom(), firstRegister));
            }
        }
        Piece all = Piece.sequence(row.toArray(new Piece[0]));
        while (!rows.isEmpty()) all = rows.removeLast().or(all);
        return all;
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

    /** The atom uses the registers from `firstRegister` on. */
    private Piece repeated(Piece atom, int firstRegister) {
        int least = at('+') ? 1 : 0;
        int most = at('?') ? 1 : Piece.ANY;
        if (take('{')) {
            least = number(10, 1, Integer.MAX_VALUE);
            if (least < 0) throw error("Illegal repetition", position);
            most = take(',') ? number(10, 1, Integer.MAX_VALUE) & Piece.ANY : least;
            if (!take('}')) throw error("Unclosed counted closure", position);
            if (most < least) throw error("Illegal repetition range", position - 1);
        } else if (!take('*') && !take('+') && !take('?')) {
            return atom;
        }
        boolean possessive = take('+');
        if (atom.code.length == 2 && atom.code[0] == Piece.CHARACTER && !isSurrogate(atom.code[1])) {
            atom = set("[" + spelled(atom.code[1]) + "]");
        }
        outermostLoops.clear(firstRegister, registerCount);
        outermostLoops.set(registerCount, most == Piece.ANY && !possessive);
        // Nor does it go back into a round that is over.
        if (possessive && atom.code.length > 2) atom = atom.look(Piece.ATOMIC);
        Piece loop = atom.repeated(least, most, !possessive && take('?'), possessive, registerCount);
        registerCount += 2;
        return possessive ? loop.look(Piece.ATOMIC) : loop;
    }

    private Piece atom() {
        if (at('{')) return Piece.EMPTY;
        int c = takeRaw();
        if (quoting) return literal(c);
        return switch (c) {
            case '(' -> group();
            case '[' -> set(folded(brackets()));
            case '\\' -> escapedAtom();
            case '.' -> {
                // As on a JDK, a dot alone does not keep a search out of pairs.
                boolean before = readsPairs;
                Piece any = set(has(Pattern.DOTALL) ? "[\\x00-\\x{10FFFF}]" : "[^" + lineEnds() + "]");
                readsPairs = before;
                yield any;
            }
            case '^' -> Piece.of(Piece.ANCHOR, has(Pattern.MULTILINE) ? '^' : 'A', flags);
            case '$' -> Piece.of(Piece.ANCHOR, has(Pattern.MULTILINE) ? '$' : 'Z', flags);
            case '*', '+', '?' -> throw error("Dangling meta character '" + (char) c + "'", position - 1);
            default -> literal(c);
        };
    }

    private String lineEnds() { return has(Pattern.UNIX_LINES) ? "\n" : "\n\r\u0085\u2028\u2029"; }

    private Piece group() {
        int outerFlags = flags;
        int firstRegister = registerCount;
        int number = 0;
        int look = -1;
        for (int kind = 0; kind < LOOKS.size() && look < 0; kind++) if (takeRaw("?" + LOOKS.get(kind))) look = kind;
        if (look < 0 && takeRaw("?<")) {
            String name = groupName();
            if (groupNames.put(name, number = ++groupCount) != null) {
                throw error("Named capturing group <" + name + "> is already defined", position - 1);
            }
        } else if (look < 0 && takeRaw("?")) {
            readFlags();
            if (!takeRaw(":")) throw error("Unknown inline modifier", position);
        } else if (look < 0) {
            number = ++groupCount;
        }
        Piece body = alternatives();
        if (!take(')')) throw error("Unclosed group", pattern.length());
        flags = outerFlags;
        if (look >= 0) outermostLoops.clear(firstRegister, registerCount);
        if (number == 0) return look < 0 ? body : body.look(look);
        int start = registerCount++;
        return Piece.sequence(Piece.of(Piece.MARK, start), body, Piece.of(Piece.CAPTURE, number, start));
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
            else flags = on ? flags | flagOf(raw()) : flags & ~flagOf(raw());
        }
    }

    private static int flagOf(int letter) {
        return 1 << FLAG_LETTERS.indexOf(letter) | (letter == 'U' ? Pattern.UNICODE_CASE : 0);
    }

    // Characters

    private Piece set(String brackets) {
        CharacterSet set = new CharacterSet(brackets);
        sets.add(set);
        readsPairs |= set.hasPairs();
        return new Piece(1, set.hasPairs() ? 2 : 1, Piece.SET, sets.size() - 1);
    }

    private static boolean isLetter(int c) { return c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z'; }
    private static boolean isSurrogate(int c) { return c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE; }

    private static String spelled(int c) {
        return isLetter(c) ? String.valueOf((char) c) : "\\x{" + Integer.toHexString(c) + "}";
    }

    private boolean foldsUnicode() {
        return has(Pattern.CASE_INSENSITIVE) && has(Pattern.UNICODE_CASE | Pattern.UNICODE_CHARACTER_CLASS);
    }

    private String folded(String text) { return foldsUnicode() ? "(?i:" + text + ")" : text; }

    private Piece literal(int c) {
        if (has(Pattern.CASE_INSENSITIVE) && !isSurrogate(c)) return set(folded("[" + range(c, c) + "]"));
        readsPairs |= isSurrogate(c) || c > Character.MAX_VALUE;
        return new Piece(Character.charCount(c), Character.charCount(c), Piece.CHARACTER, c);
    }

    /** The inside of brackets for a range, with the other case of its ASCII letters if case is ignored. */
    private String range(int low, int high) {
        // The VM's tables have no surrogates, though a range may span them.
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

    private Piece escapedAtom() {
        int letter = raw();
        if (letter >= '1' && letter <= '9' || letter == 'k') return backReference();
        if (letter == 'X' || letter == 'N' || pattern.startsWith("b{g}", position)) {
            throw Unsupported.feature("\\" + (char) letter + (letter == 'b' ? "{g}" : "") + " in a pattern");
        }
        if (letter > 0 && "AzZbBG".indexOf(letter) >= 0) return Piece.of(Piece.ANCHOR, takeRaw(), flags);
        if (takeRaw("R")) {
            Piece pair = Piece.sequence(literal('\r'), literal('\n'));
            return pair.or(set("[" + CharacterClasses.forLetter('v', false) + "]"));
        }
        int c = escape();
        return c == END ? set(escapedClass) : literal(c);
    }

    private Piece backReference() {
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
        hasReferences = true;
        return new Piece(0, Piece.ANY, Piece.REFERENCE, group, flags);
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
        if (has(Pattern.CASE_INSENSITIVE) && name.matches("(java|Is)(Lower|Upper|Title)[Cc]ase")) name = "IsCased";
        if (has(Pattern.CASE_INSENSITIVE) && (name.equals("Ll") || name.equals("Lu") || name.equals("Lt"))) name = "LC";
        String members = CharacterClasses.forName(name, has(Pattern.UNICODE_CHARACTER_CLASS));
        if (members == null) throw error("Unknown character property name {" + name + "}", position - 1);
        return members;
    }
}
