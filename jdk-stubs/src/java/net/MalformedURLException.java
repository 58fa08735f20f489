package java.net;

import java.io.IOException;

/** The text is not a URL with a known protocol. */
public class MalformedURLException extends IOException {
    private static final long serialVersionUID = -182787522200415866L;

    public MalformedURLException() {}
    public MalformedURLException(String message) { super(message); }
}
