package java.net;

import java.io.IOException;

/** The peer broke the protocol. */
public class ProtocolException extends IOException {
    private static final long serialVersionUID = -6098449442062388080L;

    public ProtocolException() {}
    public ProtocolException(String message) { super(message); }
}
