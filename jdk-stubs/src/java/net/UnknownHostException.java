package java.net;

import java.io.IOException;

/** A host's name could not be resolved. */
public class UnknownHostException extends IOException {
    private static final long serialVersionUID = -4639126076052875403L;

    public UnknownHostException() {}
    public UnknownHostException(String message) { super(message); }
}
