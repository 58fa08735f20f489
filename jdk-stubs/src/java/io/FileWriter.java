package java.io;

import java.nio.charset.Charset;

/** Writes a text file. */
public class FileWriter extends OutputStreamWriter {
    public FileWriter(String name) throws IOException { this(name, false); }
    public FileWriter(File file) throws IOException { this(file, false); }
    public FileWriter(FileDescriptor descriptor) { super(new FileOutputStream(descriptor)); }
    public FileWriter(String name, boolean append) throws IOException { super(new FileOutputStream(name, append)); }
    public FileWriter(File file, boolean append) throws IOException { super(new FileOutputStream(file, append)); }
    public FileWriter(String name, Charset charset) throws IOException { this(name, charset, false); }
    public FileWriter(File file, Charset charset) throws IOException { this(file, charset, false); }

    public FileWriter(String name, Charset charset, boolean append) throws IOException {
        this(new File(name), charset, append);
    }

    public FileWriter(File file, Charset charset, boolean append) throws IOException {
        super(new FileOutputStream(file, append), charset);
    }
}
