package cortado.internal;

/** Collects the result of a `split`. */
public final class Pieces {
    private final String text;
    private final int limit;
    private String[] pieces = new String[8];
    private int count;
    private int position;

    public Pieces(String text, int limit) {
        this.text = text;
        this.limit = limit;
    }

    /** Splits without the regex engine if the pattern is plain text. Otherwise returns null. */
    public static String[] splitPlain(String text, String regex, int limit) {
        String separator = plainText(regex);
        if (separator == null) return null;
        Pieces pieces = new Pieces(text, limit);
        for (int at; pieces.wantsMore() && (at = text.indexOf(separator, pieces.position)) >= 0; ) {
            pieces.cut(at, at + separator.length());
        }
        return pieces.finish();
    }

    private static String plainText(String regex) {
        String special = "\\.$|()[{^?*+";
        if (regex.length() == 2 && regex.charAt(0) == '\\' && special.indexOf(regex.charAt(1)) >= 0) {
            return regex.substring(1);
        }
        for (int i = 0; i < regex.length(); i++) {
            if (special.indexOf(regex.charAt(i)) >= 0) return null;
        }
        return regex.isEmpty() ? null : regex;
    }

    public boolean wantsMore() { return limit <= 0 || count < limit - 1; }

    /** Ends a piece at a separator. */
    public void cut(int start, int end) {
        if (count == pieces.length) pieces = resized(2 * count);
        pieces[count++] = text.substring(position, start);
        position = end;
    }

    public String[] finish() {
        if (count == 0) return new String[] {text};
        cut(text.length(), text.length());
        while (limit == 0 && count > 0 && pieces[count - 1].isEmpty()) count--;
        return resized(count);
    }

    private String[] resized(int length) {
        String[] copy = new String[length];
        System.arraycopy(pieces, 0, copy, 0, count);
        return copy;
    }
}
