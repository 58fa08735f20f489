package java.net;

import java.io.InterruptedIOException;

/** A socket operation ran out of time. */
public class SocketTimeoutException extends InterruptedIOException {
    private static final long serialVersionUID = -8846654841826352300L;

    public SocketTimeoutException() {}
    public SocketTimeoutException(String message) { super(message); }
}
