package java.io;

import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** Splits text into words, numbers, quoted strings and single characters, as a table of character roles says. */
public class StreamTokenizer {
    public static final int TT_EOF = -1;
    public static final int TT_EOL = '\n';
    public static final int TT_NUMBER = -2;
    public static final int TT_WORD = -3;

    private static final int NOTHING = -4;
    private static final int SPACE = 1, DIGIT = 2, LETTER = 4, QUOTE = 8, COMMENT = 16;

    public int ttype = NOTHING;
    public String sval;
    public double nval;

    private final Reader in;
    private final byte[] roles = new byte[256];
    private int lookahead = NOTHING;
    private boolean afterReturn;
    private boolean pushedBack;
    private int line = 1;
    private boolean reportsLineEnds;
    private boolean lowerCase;
    private boolean lineComments;
    private boolean blockComments;

    public StreamTokenizer(InputStream in) { this(new InputStreamReader(in, StandardCharsets.ISO_8859_1)); }

    public StreamTokenizer(Reader in) {
        this.in = Objects.requireNonNull(in);
        wordChars('a', 'z');
        wordChars('A', 'Z');
        wordChars(0xA0, 0xFF);
        whitespaceChars(0, ' ');
        commentChar('/');
        quoteChar('"');
        quoteChar('\'');
        parseNumbers();
    }

    private void assign(int low, int high, int role, boolean adds) {
        for (int c = Math.max(low, 0); c <= high && c < roles.length; c++) {
            roles[c] = (byte) (adds ? roles[c] | role : role);
        }
    }

    public void resetSyntax() { ordinaryChars(0, 0xFF); }
    public void wordChars(int low, int high) { assign(low, high, LETTER, true); }
    public void whitespaceChars(int low, int high) { assign(low, high, SPACE, false); }
    public void ordinaryChars(int low, int high) { assign(low, high, 0, false); }
    public void ordinaryChar(int c) { ordinaryChars(c, c); }
    public void commentChar(int c) { assign(c, c, COMMENT, false); }
    public void quoteChar(int c) { assign(c, c, QUOTE, false); }
    public void eolIsSignificant(boolean on) { reportsLineEnds = on; }
    public void slashSlashComments(boolean on) { lineComments = on; }
    public void slashStarComments(boolean on) { blockComments = on; }
    public void lowerCaseMode(boolean on) { lowerCase = on; }
    public int lineno() { return line; }
    public void pushBack() { pushedBack = ttype != NOTHING; }

    public void parseNumbers() {
        assign('0', '9', DIGIT, true);
        assign('-', '.', DIGIT, true);
    }

    private boolean is(int c, int role) { return c >= 0 && ((c < roles.length ? roles[c] : LETTER) & role) != 0; }

    /** The next character, with every line ending as one line feed. */
    private int peek() throws IOException {
        if (lookahead == NOTHING) {
            lookahead = in.read();
            if (afterReturn && lookahead == '\n') lookahead = in.read();
            afterReturn = lookahead == '\r';
            if (afterReturn) lookahead = '\n';
        }
        return lookahead;
    }

    private int take() throws IOException {
        int c = peek();
        lookahead = NOTHING;
        return c;
    }

    public int nextToken() throws IOException {
        if (!pushedBack) {
            sval = null;
            do ttype = scan(take()); while (ttype == NOTHING);
        }
        pushedBack = false;
        return ttype;
    }

    /** The type of the token that starts with `c`, or NOTHING for white space and comments. */
    private int scan(int c) throws IOException {
        if (is(c, SPACE)) {
            if (c == '\n') line++;
            return c == '\n' && reportsLineEnds ? TT_EOL : NOTHING;
        }
        if (is(c, DIGIT)) return number(c);
        if (is(c, LETTER)) return word(c);
        if (is(c, QUOTE)) return quoted(c);
        if (c == '/' && blockComments && peek() == '*') {
            take();
            for (int last = 0; (c = take()) >= 0 && (last != '*' || c != '/'); last = c) line += c == '\n' ? 1 : 0;
            return NOTHING;
        }
        if (!is(c, COMMENT) && !(c == '/' && lineComments && peek() == '/')) return c;
        while (peek() >= 0 && peek() != '\n') take();
        return NOTHING;
    }

    private static boolean isNumeral(int c) { return c >= '0' && c <= '9' || c == '.'; }

    private int number(int first) throws IOException {
        if (first == '-' && !isNumeral(peek())) return first;
        double value = 0;
        double scale = 0;
        for (int c = first == '-' ? take() : first; ; c = take()) {
            if (c != '.') value = value * 10 + (c - '0');
            scale = c == '.' ? 1 : scale * 10;
            if (!isNumeral(peek()) || peek() == '.' && scale > 0) break;
        }
        nval = (first == '-' ? -value : value) / Math.max(scale, 1);
        return TT_NUMBER;
    }

    private int word(int first) throws IOException {
        StringBuilder word = new StringBuilder().append((char) first);
        while (is(peek(), LETTER | DIGIT)) word.append((char) take());
        sval = lowerCase ? word.toString().toLowerCase() : word.toString();
        return TT_WORD;
    }

    private int quoted(int quote) throws IOException {
        StringBuilder text = new StringBuilder();
        for (int c; peek() >= 0 && peek() != '\n' && (c = take()) != quote; ) {
            text.append((char) (c == '\\' ? escape() : c));
        }
        sval = text.toString();
        return quote;
    }

    private int escape() throws IOException {
        int c = take();
        int control = "abfnrtv".indexOf(c);
        if (control >= 0) return "\007\b\f\n\r\t\013".charAt(control);
        if (c < '0' || c > '7') return c;
        int value = c - '0';
        for (int more = c <= '3' ? 2 : 1; more > 0 && peek() >= '0' && peek() <= '7'; more--) {
            value = 8 * value + take() - '0';
        }
        return value;
    }

    public String toString() {
        String token = switch (ttype) {
            case TT_EOF -> "EOF";
            case TT_EOL -> "EOL";
            case TT_NUMBER -> "n=" + nval;
            case NOTHING -> "NOTHING";
            default -> sval != null ? sval : "'" + (char) ttype + "'";
        };
        return "Token[" + token + "], line " + line;
    }
}
