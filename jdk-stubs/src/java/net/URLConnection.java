package java.net;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The way to a URL's content. */
public abstract class URLConnection {
    protected URL url;
    protected boolean doOutput;
    protected boolean doInput = true;
    protected boolean useCaches = true;
    protected boolean connected;
    final Map<String, String> requestHeaders = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private int connectTimeout;
    private int readTimeout;

    protected URLConnection(URL url) { this.url = url; }

    public abstract void connect() throws IOException;

    public InputStream getInputStream() throws IOException {
        throw new UnknownServiceException("protocol doesn't support input");
    }

    public OutputStream getOutputStream() throws IOException {
        throw new UnknownServiceException("protocol doesn't support output");
    }

    public URL getURL() { return url; }
    public boolean getDoOutput() { return doOutput; }
    public boolean getDoInput() { return doInput; }
    public void setDoInput(boolean doInput) { this.doInput = doInput; }
    public void setDoOutput(boolean doOutput) { this.doOutput = doOutput; }
    public boolean getUseCaches() { return useCaches; }
    public void setUseCaches(boolean useCaches) { this.useCaches = useCaches; }
    public int getConnectTimeout() { return connectTimeout; }
    public void setConnectTimeout(int millis) { connectTimeout = millis; }
    public int getReadTimeout() { return readTimeout; }
    public void setReadTimeout(int millis) { readTimeout = millis; }
    public String getRequestProperty(String name) { return requestHeaders.get(name); }

    public void setRequestProperty(String name, String value) {
        if (connected) throw new IllegalStateException("Already connected");
        if ((name + value).contains("\n") || (name + value).contains("\r")) {
            throw new IllegalArgumentException("Illegal character(s) in message header value: " + value);
        }
        requestHeaders.put(name, value);
    }

    public String getHeaderField(String name) { return null; }
    public Map<String, List<String>> getHeaderFields() { return Collections.emptyMap(); }
    public String getContentType() { return getHeaderField("content-type"); }
    public String getContentEncoding() { return getHeaderField("content-encoding"); }

    public int getContentLength() {
        return getContentLengthLong() > Integer.MAX_VALUE ? -1 : (int) getContentLengthLong();
    }

    public long getContentLengthLong() {
        try {
            return Long.parseLong(getHeaderField("content-length"));
        } catch (NumberFormatException e) {
            return -1;
        }
    }
}
