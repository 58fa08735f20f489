package java.nio.file;

/** A file that was to be made exists. */
public class FileAlreadyExistsException extends FileSystemException {
    private static final long serialVersionUID = 7579540934498831181L;

    public FileAlreadyExistsException(String file) { super(file); }
    public FileAlreadyExistsException(String file, String other, String reason) { super(file, other, reason); }
}
