package java.util;

import java.io.Closeable;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits text into tokens and lines. It reads no further than it must, so it can hold a dialogue. */
public final class Scanner implements Iterator<String>, Closeable {
    private static final int CHUNK = 1024;

    private final Reader source;
    /** What has been read; the part before `position` is used up. */
    private String text;
    private int position;
    private boolean ended;
    private boolean closed;
    private IOException lastFailure;

    /** Null stands for white space, which needs no regex engine. */
    private Matcher delimiter;
    private Locale locale = Locale.getDefault();
    private int radix = 10;

    /** The next token, once it has been looked at, and its distance from `position` to its end. */
    private String token;
    private int tokenEnd;
    private MatchResult lastMatch;

    public Scanner(Readable source) {
        this.source = (Reader) Objects.requireNonNull(source, "source");
        text = "";
    }

    public Scanner(String source) {
        this.source = null;
        text = Objects.requireNonNull(source);
        ended = true;
    }

    public Scanner(InputStream source) { this(new InputStreamReader(source)); }
    public Scanner(InputStream source, Charset charset) { this(new InputStreamReader(source, charset)); }
    public Scanner(InputStream source, String charset) { this(source, Charset.forName(charset)); }
    public Scanner(File source) throws FileNotFoundException { this(strictReader(source, Charset.defaultCharset())); }

    public Scanner(File source, String charset) throws FileNotFoundException {
        this(strictReader(source, Charset.forName(charset)));
    }

    public Scanner(File source, Charset charset) throws IOException { this(strictReader(source, charset)); }
    public Scanner(Path source) throws IOException { this(Files.newInputStream(source)); }
    public Scanner(Path source, String charset) throws IOException { this(Files.newInputStream(source), charset); }
    public Scanner(Path source, Charset charset) throws IOException { this(Files.newInputStream(source), charset); }

    /** It stops at malformed input, and `ioException` tells of that. */
    private static Reader strictReader(File file, Charset charset) throws FileNotFoundException {
        return new InputStreamReader(new FileInputStream(file), charset.newDecoder());
    }

    public Pattern delimiter() {
        return delimiter != null ? delimiter.pattern() : Pattern.compile("\\p{javaWhitespace}+");
    }

    public Scanner useDelimiter(String pattern) { return useDelimiter(Pattern.compile(pattern)); }
    public Locale locale() { return locale; }
    public int radix() { return radix; }
    public IOException ioException() { return lastFailure; }

    public Scanner useDelimiter(Pattern pattern) {
        delimiter = pattern.matcher(text);
        token = null;
        return this;
    }

    public Scanner useLocale(Locale locale) {
        this.locale = Objects.requireNonNull(locale);
        return this;
    }

    public Scanner useRadix(int radix) {
        this.radix = checked(radix);
        return this;
    }

    public Scanner reset() {
        delimiter = null;
        token = null;
        return useLocale(Locale.getDefault()).useRadix(10);
    }

    private static int checked(int radix) {
        if (radix < Character.MIN_RADIX || radix > Character.MAX_RADIX) {
            throw new IllegalArgumentException("radix:" + radix);
        }
        return radix;
    }

    public void close() {
        try {
            if (!closed && source != null) source.close();
        } catch (IOException e) {
            lastFailure = e;
        }
        closed = true;
    }

    // The input. Offsets count from `position`, so that they survive a refill.

    private void checkOpen() {
        if (closed) throw new IllegalStateException("Scanner closed");
    }

    private boolean readMore() {
        if (ended) return false;
        char[] chars = new char[Math.max(CHUNK, text.length() - position)];
        int count = -1;
        try {
            count = source.read(chars, 0, chars.length);
        } catch (IOException e) {
            lastFailure = e;
        }
        ended = count < 0;
        if (ended) return false;
        text = text.substring(position).concat(new String(chars, 0, count));
        position = 0;
        return true;
    }

    /** The character at this offset, or -1 past the end of the input. */
    private int at(int offset) {
        while (position + offset >= text.length()) {
            if (!readMore()) return -1;
        }
        return text.charAt(position + offset);
    }

    private String slice(int from, int to) { return text.substring(position + from, position + to); }

    private void consume(int count) {
        position += count;
        lastMatch = null;
        token = null;
    }

    // Tokens

    private static boolean isSpace(int c) {
        return c == ' ' || c == '\n' || (c < ' ' || c > '~') && Character.isWhitespace(c);
    }

    /** The next token, or null if there is none. */
    private String peek() {
        checkOpen();
        if (token != null) return token;
        int start = 0;
        if (delimiter != null) start = skipDelimiter();
        else while (isSpace(at(start))) start++;
        if (at(start) < 0) return null;
        tokenEnd = start;
        if (delimiter != null) tokenEnd = findDelimiter(start);
        else for (int c; (c = at(tokenEnd)) >= 0 && !isSpace(c); ) tokenEnd++;
        return token = slice(start, tokenEnd);
    }

    /** Limits a matcher to the text between two offsets, though it can still look around. */
    private Matcher within(Matcher matcher, int from, int to) {
        matcher.reset(text).useTransparentBounds(true).useAnchoringBounds(false);
        return matcher.region(position + from, to < 0 ? text.length() : position + to);
    }

    /** Reads on for as long as more input could change the match. */
    private boolean startsWith(Matcher matcher) {
        boolean found;
        do found = within(matcher, 0, -1).lookingAt(); while (matcher.hitEnd() && readMore());
        return found;
    }

    private int skipDelimiter() { return startsWith(delimiter) ? delimiter.end() - position : 0; }

    private int findDelimiter(int start) {
        boolean found;
        do {
            found = within(delimiter, start, -1).find();
            if (found && delimiter.end() == position + start) found = delimiter.find();
        } while ((!found || delimiter.requireEnd()) && readMore());
        return (found ? delimiter.start() : text.length()) - position;
    }

    public void remove() { throw new UnsupportedOperationException(); }
    public boolean hasNext() { return peek() != null; }

    public boolean hasNext(String pattern) { return hasNext(Pattern.compile(pattern)); }
    public boolean hasNext(Pattern pattern) { return hasNext() && pattern.matcher(token).matches(); }
    public String next() { return take(peek()); }
    public String next(String pattern) { return next(Pattern.compile(pattern)); }

    public String next(Pattern pattern) {
        Matcher matcher = pattern.matcher(take(hasNext(pattern) ? token : null));
        lastMatch = matcher.matches() ? matcher : null;
        return matcher.group();
    }

    /** Moves past the token if it gave a value. If it did not, moves only up to it. */
    private <T> T take(T value) {
        if (token == null) {
            consume(text.length() - position);
            throw new NoSuchElementException();
        }
        if (value == null) throw mismatch(null);
        consume(tokenEnd);
        return value;
    }

    private InputMismatchException mismatch(String message) {
        String refused = token;
        consume(tokenEnd - refused.length());
        // It is still the next token, unless it is empty: then the delimiter after it comes next.
        if (!refused.isEmpty()) {
            token = refused;
            tokenEnd = refused.length();
        }
        return new InputMismatchException(message);
    }

    // Lines and searches

    private static boolean endsLine(int c) {
        return c == '\n' || c == '\r' || c == '\u0085' || c == '\u2028' || c == '\u2029';
    }

    private int lineLength() {
        checkOpen();
        int length = 0;
        for (int c; (c = at(length)) >= 0 && (c > '\r' && c < '\u0085' || !endsLine(c)); ) length++;
        return length;
    }

    public boolean hasNextLine() {
        checkOpen();
        return at(0) >= 0;
    }

    public String nextLine() {
        if (!hasNextLine()) throw new NoSuchElementException("No line found");
        int length = lineLength();
        String line = slice(0, length);
        consume(at(length) < 0 ? length : at(length) == '\r' && at(length + 1) == '\n' ? length + 2 : length + 1);
        return line;
    }

    public String findInLine(String pattern) { return findInLine(Pattern.compile(pattern)); }
    public String findInLine(Pattern pattern) { return findWithin(pattern, lineLength()); }
    public Scanner skip(String pattern) { return skip(Pattern.compile(pattern)); }

    public String findWithinHorizon(String pattern, int horizon) {
        return findWithinHorizon(Pattern.compile(pattern), horizon);
    }

    public String findWithinHorizon(Pattern pattern, int horizon) {
        checkOpen();
        if (horizon < 0) throw new IllegalArgumentException("horizon < 0");
        if (horizon > 0) return findWithin(pattern, at(horizon - 1) >= 0 ? horizon : text.length() - position);
        Matcher matcher = pattern.matcher("");
        boolean found;
        do found = within(matcher, 0, -1).find(); while (matcher.hitEnd() && readMore());
        return found ? matched(matcher) : null;
    }

    public Scanner skip(Pattern pattern) {
        checkOpen();
        Matcher matcher = pattern.matcher("");
        if (!startsWith(matcher)) throw new NoSuchElementException();
        matched(matcher);
        return this;
    }

    private String findWithin(Pattern pattern, int length) {
        Matcher matcher = within(pattern.matcher(""), 0, length);
        return length > 0 && matcher.find() ? matched(matcher) : null;
    }

    private String matched(Matcher matcher) {
        consume(matcher.end() - position);
        lastMatch = matcher;
        return matcher.group();
    }

    /** The groups that the last search found. Their positions are within the text that was searched. */
    public MatchResult match() {
        if (lastMatch == null) throw new IllegalStateException("No match result available");
        return lastMatch;
    }

    // Values

    public boolean hasNextBoolean() { return "true".equalsIgnoreCase(peek()) || "false".equalsIgnoreCase(token); }
    public boolean nextBoolean() { return take(hasNextBoolean() ? Boolean.valueOf(token) : null); }

    public boolean hasNextByte() { return hasNextByte(radix); }
    public boolean hasNextShort() { return hasNextShort(radix); }
    public boolean hasNextInt() { return hasNextInt(radix); }
    public boolean hasNextLong() { return hasNextLong(radix); }
    public boolean hasNextByte(int radix) { return hasInteger(radix, Byte.SIZE); }
    public boolean hasNextShort(int radix) { return hasInteger(radix, Short.SIZE); }
    public boolean hasNextInt(int radix) { return hasInteger(radix, Integer.SIZE); }
    public boolean hasNextLong(int radix) { return hasInteger(radix, Long.SIZE); }

    public byte nextByte() { return nextByte(radix); }
    public short nextShort() { return nextShort(radix); }
    public int nextInt() { return nextInt(radix); }
    public long nextLong() { return nextLong(radix); }
    public byte nextByte(int radix) { return (byte) nextInteger(radix, Byte.SIZE); }
    public short nextShort(int radix) { return (short) nextInteger(radix, Short.SIZE); }
    public int nextInt(int radix) { return (int) nextInteger(radix, Integer.SIZE); }
    public long nextLong(int radix) { return nextInteger(radix, Long.SIZE); }

    public boolean hasNextDouble() { return decimalText() != null; }
    public boolean hasNextFloat() { return decimalText() != null; }
    public double nextDouble() { return Double.parseDouble(take(decimalText())); }
    public float nextFloat() { return Float.parseFloat(take(decimalText())); }

    private boolean hasInteger(int radix, int bits) {
        String number = integerText(checked(radix));
        try {
            if (number != null) parse(number, radix, bits);
            return number != null;
        } catch (NumberFormatException e) {
            return false;
        }
    }

    private long nextInteger(int radix, int bits) {
        String number = integerText(checked(radix));
        try {
            long value = number == null ? 0 : parse(number, radix, bits);
            take(number);
            return value;
        } catch (NumberFormatException e) {
            throw mismatch(e.getMessage());
        }
    }

    private static long parse(String number, int radix, int bits) {
        return switch (bits) {
            case Byte.SIZE -> Byte.parseByte(number, radix);
            case Short.SIZE -> Short.parseShort(number, radix);
            case Integer.SIZE -> Integer.parseInt(number, radix);
            default -> Long.parseLong(number, radix);
        };
    }

    private int afterSign(int index) {
        return token.startsWith("-", index) || token.startsWith("+", index) ? index + 1 : index;
    }

    private int afterDigits(int index, int radix) {
        while (index < token.length() && Character.digit(token.charAt(index), radix) >= 0) index++;
        return index;
    }

    /** Past the digits at `start`, which may be in groups of three. */
    private int afterNumeral(int start, int radix) {
        int end = afterDigits(start, radix);
        if (end == token.length() || end == start || end > start + 3 || token.charAt(start) == '0') return end;
        String separator = String.valueOf(locale.groupSeparator());
        while (token.startsWith(separator, end) && afterDigits(end + 1, radix) == end + 4) end += 4;
        return end;
    }

    private String ungrouped() {
        char separator = locale.groupSeparator();
        return token.indexOf(separator) < 0 ? token : token.replace(String.valueOf(separator), "");
    }

    /** The next token as Integer.parseInt takes it, or null if it is no integer. */
    private String integerText(int radix) {
        if (peek() == null) return null;
        int start = afterSign(0);
        return start < token.length() && afterNumeral(start, radix) == token.length() ? ungrouped() : null;
    }

    /** The next token as Double.parseDouble takes it, or null if it is no number. */
    private String decimalText() {
        if (peek() == null) return null;
        int start = afterSign(0);
        if (token.substring(start).equals("NaN") || token.substring(start).equals("Infinity")) return token;
        int end = afterNumeral(start, 10);
        int digits = end - start;
        if (token.startsWith(String.valueOf(locale.decimalSeparator()), end)) {
            end = afterDigits(end + 1, 10);
            digits = end - start - 1;
        }
        if (token.regionMatches(true, end, "e", 0, 1)) {
            int exponent = afterSign(end + 1);
            if (afterDigits(exponent, 10) > exponent) end = afterDigits(exponent, 10);
        }
        if (digits == 0 || end < token.length()) return null;
        char[] chars = ungrouped().replace(locale.decimalSeparator(), '.').toCharArray();
        for (int i = 0; i < chars.length; i++) {
            if (chars[i] > '~') chars[i] = Character.forDigit(Character.digit(chars[i], 10), 10);
        }
        return new String(chars);
    }
}
