package java.util;

import cortado.internal.UtcTime;
import java.io.BufferedReader;
import java.io.IOException;

/** The text format of Properties. */
final class PropertiesFile {
    private static final String BLANKS = " \t\f";
    private static final String CONTROLS = "\t\n\r\f";
    private static final String CONTROL_LETTERS = "tnrf";

    private PropertiesFile() {}

    static void read(BufferedReader in, Properties target) throws IOException {
        for (String line; (line = logicalLine(in)) != null; ) {
            int keyEnd = 0;
            while (keyEnd < line.length() && (BLANKS + "=:").indexOf(line.charAt(keyEnd)) < 0) {
                keyEnd += line.charAt(keyEnd) == '\\' ? 2 : 1;
            }
            String value = afterBlanks(line.substring(keyEnd));
            if (value.startsWith("=") || value.startsWith(":")) value = afterBlanks(value.substring(1));
            target.put(unescape(line.substring(0, keyEnd)), unescape(value));
        }
    }

    /** The next line that is neither blank nor a comment, joined with its continuations; null at the end. */
    private static String logicalLine(BufferedReader in) throws IOException {
        StringBuilder joined = new StringBuilder();
        for (String line; (line = in.readLine()) != null; ) {
            line = afterBlanks(line);
            if (joined.isEmpty() && (line.isEmpty() || line.startsWith("#") || line.startsWith("!"))) continue;
            int backslashes = 0;
            while (line.startsWith("\\", line.length() - backslashes - 1)) backslashes++;
            joined.append(line, 0, line.length() - backslashes % 2);
            if (backslashes % 2 == 0) break;
        }
        return joined.isEmpty() ? null : joined.toString();
    }

    private static String afterBlanks(String text) {
        int start = 0;
        while (start < text.length() && BLANKS.indexOf(text.charAt(start)) >= 0) start++;
        return text.substring(start);
    }

    private static String unescape(String text) {
        StringBuilder plain = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '\\') {
                c = text.charAt(++i);
                if (c == 'u') c = hexUnit(text, (i += 4) - 3);
                else if (CONTROL_LETTERS.indexOf(c) >= 0) c = CONTROLS.charAt(CONTROL_LETTERS.indexOf(c));
            }
            plain.append(c);
        }
        return plain.toString();
    }

    private static char hexUnit(String text, int start) {
        int unit = 0;
        for (int i = start; i < start + 4; i++) {
            if (i >= text.length() || !HexFormat.isHexDigit(text.charAt(i))) {
                throw new IllegalArgumentException("Malformed \\uxxxx encoding.");
            }
            unit = unit << 4 | HexFormat.fromHexDigit(text.charAt(i));
        }
        return (char) unit;
    }

    static String write(Map<Object, Object> entries, String comments, boolean asciiOnly) {
        StringBuilder text = new StringBuilder();
        if (comments != null) comment(text, comments);
        String date = System.getProperty("java.properties.date", "");
        comment(text, date.isEmpty() ? new UtcTime(System.currentTimeMillis()).toDateString() : date);
        for (Map.Entry<Object, Object> entry : entries.entrySet()) {
            escape(text, (String) entry.getKey(), true, asciiOnly).append('=');
            escape(text, (String) entry.getValue(), false, asciiOnly).append(System.lineSeparator());
        }
        return text.toString();
    }

    private static void comment(StringBuilder text, String comment) {
        boolean first = true;
        for (String line : comment.replace("\r\n", "\n").replace('\r', '\n').split("\n", -1)) {
            if (first || !line.startsWith("#") && !line.startsWith("!")) text.append('#');
            for (char c : line.toCharArray()) text.append(c > 0xFF ? String.format("\\u%04X", (int) c) : c);
            text.append(System.lineSeparator());
            first = false;
        }
    }

    private static StringBuilder escape(StringBuilder text, String plain, boolean isKey, boolean asciiOnly) {
        for (int i = 0; i < plain.length(); i++) {
            char c = plain.charAt(i);
            if (CONTROLS.indexOf(c) >= 0) text.append('\\').append(CONTROL_LETTERS.charAt(CONTROLS.indexOf(c)));
            else if ("\\=:#!".indexOf(c) >= 0 || c == ' ' && (isKey || i == 0)) text.append('\\').append(c);
            else if (asciiOnly && (c < ' ' || c > '~')) text.append(String.format("\\u%04X", (int) c));
            else text.append(c);
        }
        return text;
    }
}
