package java.io;

/** Writes to another writer in large pieces. */
public class BufferedWriter extends Writer {
    private Writer out;
    private final int size;
    private final StringBuilder pending = new StringBuilder();

    public BufferedWriter(Writer out) { this(out, InputStream.BUFFER_SIZE); }

    public BufferedWriter(Writer out, int size) {
        super(out);
        if (size <= 0) throw new IllegalArgumentException("Buffer size <= 0");
        this.out = out;
        this.size = size;
    }

    public void newLine() throws IOException { write(System.lineSeparator()); }
    public void write(int c) throws IOException { add(String.valueOf((char) c)); }

    public void write(char[] chars, int offset, int length) throws IOException {
        add(new String(chars, offset, length));
    }

    public void write(String text, int offset, int length) throws IOException {
        add(text.substring(offset, offset + length));
    }

    private void add(String text) throws IOException {
        synchronized (lock) {
            if (out == null || pending.append(text).length() >= size) drain();
        }
    }

    private void drain() throws IOException {
        if (out == null) throw new IOException("Stream closed");
        String text = pending.toString();
        pending.setLength(0);
        if (!text.isEmpty()) out.write(text, 0, text.length());
    }

    public void flush() throws IOException {
        synchronized (lock) {
            drain();
            out.flush();
        }
    }

    public void close() throws IOException {
        synchronized (lock) {
            try (Writer target = out) {
                if (target != null) drain();
            } finally {
                out = null;
            }
        }
    }
}
