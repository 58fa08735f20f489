package java.net;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** One HTTP request and its response. */
public abstract class HttpURLConnection extends URLConnection {
    public static final int HTTP_OK = 200;
    public static final int HTTP_BAD_REQUEST = 400;
    public static final int HTTP_NOT_FOUND = 404;
    public static final int HTTP_GONE = 410;

    protected String method = "GET";
    protected int responseCode = -1;
    protected String responseMessage;
    protected boolean instanceFollowRedirects = true;

    protected HttpURLConnection(URL url) { super(url); }

    public abstract void disconnect();
    public abstract int getResponseCode() throws IOException;
    public abstract InputStream getErrorStream();
    public String getRequestMethod() { return method; }
    public boolean getInstanceFollowRedirects() { return instanceFollowRedirects; }
    public void setInstanceFollowRedirects(boolean follow) { instanceFollowRedirects = follow; }

    public void setRequestMethod(String method) throws ProtocolException {
        if (!List.of("GET", "POST", "HEAD", "OPTIONS", "PUT", "DELETE", "TRACE").contains(method)) {
            throw new ProtocolException("Invalid HTTP method: " + method);
        }
        this.method = method;
    }

    public String getResponseMessage() throws IOException {
        getResponseCode();
        return responseMessage;
    }
}
