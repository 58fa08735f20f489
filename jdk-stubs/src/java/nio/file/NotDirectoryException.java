package java.nio.file;

/** A file is not the folder that was needed. */
public class NotDirectoryException extends FileSystemException {
    private static final long serialVersionUID = -9011457427178200199L;

    public NotDirectoryException(String file) { super(file); }
}
