package java.io;

/** Counts lines as it reads, and turns each line ending into a line feed. */
public class LineNumberReader extends BufferedReader {
    private int lineNumber;
    private int lineNumberAtMark;
    private boolean afterReturn;
    private boolean insideLine;

    public LineNumberReader(Reader in) { super(in); }
    public LineNumberReader(Reader in, int size) { super(in, size); }

    public int getLineNumber() { return lineNumber; }
    public void setLineNumber(int number) { lineNumber = number; }

    public int read() throws IOException {
        int c = super.read();
        if (afterReturn && c == '\n') c = super.read();
        afterReturn = c == '\r';
        if (afterReturn) c = '\n';
        if (c == '\n' || c < 0 && insideLine) lineNumber++;
        insideLine = c >= 0 && c != '\n';
        return c;
    }

    public int read(char[] chars, int offset, int length) throws IOException {
        int count = 0;
        for (int c; count < length && (count == 0 || ready()) && (c = read()) >= 0; ) {
            chars[offset + count++] = (char) c;
        }
        return count == 0 && length > 0 ? -1 : count;
    }

    public String readLine() throws IOException {
        StringBuilder line = new StringBuilder();
        int c;
        while ((c = read()) >= 0 && c != '\n') line.append((char) c);
        return c < 0 && line.isEmpty() ? null : line.toString();
    }

    public void mark(int readLimit) throws IOException {
        super.mark(readLimit);
        lineNumberAtMark = lineNumber;
    }

    public void reset() throws IOException {
        super.reset();
        lineNumber = lineNumberAtMark;
    }
}
