package java.net;

import cortado.internal.SerializableOnJdk;
import cortado.internal.Unsupported;
import java.io.IOException;
import java.io.InputStream;

/** The address of a resource. Those of the protocols file, jar and http can be opened. */
@SuppressWarnings({"serial", "exports"})
public final class URL implements SerializableOnJdk {
    private final UriParts parts;
    private final int port;

    public URL(String text) throws MalformedURLException { this((URL) null, text); }

    public URL(String protocol, String host, String file) throws MalformedURLException {
        this(protocol, host, -1, file);
    }

    public URL(String protocol, String host, int port, String file) throws MalformedURLException {
        this(protocol + ":" + (host == null || host.isEmpty() ? "" : "//" + host + (port == -1 ? "" : ":" + port))
                + file);
    }

    public URL(URL base, String text) throws MalformedURLException {
        parts = new UriParts(text.trim());
        if (base != null) parts.resolveAgainst(base.parts);
        if (parts.scheme == null) throw new MalformedURLException("no protocol: " + text);
        parts.scheme = parts.scheme.toLowerCase();
        if (!" file jar http https ftp jrt mailto ".contains(" " + parts.scheme + " ")) {
            throw new MalformedURLException("unknown protocol: " + parts.scheme);
        }
        if (parts.scheme.equals("jar") && !parts.path.contains("!/")) throw new MalformedURLException("no !/ in spec");
        try {
            port = parts.port();
        } catch (NumberFormatException e) {
            throw new MalformedURLException(e.getMessage());
        }
        if (port < -1) throw new MalformedURLException("Invalid port number :" + port);
    }

    public String getProtocol() { return parts.scheme; }
    public String getAuthority() { return parts.authority; }
    public String getUserInfo() { return parts.userInfo(); }
    public String getHost() { return parts.host(); }
    public int getPort() { return port; }
    public String getPath() { return parts.path; }
    public String getQuery() { return parts.query; }
    public String getFile() { return parts.pathAndQuery(); }
    public String getRef() { return parts.fragment; }

    public int getDefaultPort() {
        return switch (parts.scheme) {
            case "http" -> 80;
            case "https" -> 443;
            case "ftp" -> 21;
            default -> -1;
        };
    }

    public InputStream openStream() throws IOException { return openConnection().getInputStream(); }

    public URLConnection openConnection() throws IOException {
        return switch (parts.scheme) {
            case "http" -> new HttpConnection(this);
            case "file", "jar", "jrt" -> new LocalConnection(this);
            default -> throw Unsupported.feature("The protocol " + parts.scheme);
        };
    }

    public URI toURI() throws URISyntaxException { return new URI(toString()); }
    public String toExternalForm() { return toString(); }
    public String toString() { return parts.toString(); }
    public boolean equals(Object other) { return other instanceof URL that && toString().equals(that.toString()); }
    public int hashCode() { return toString().hashCode(); }
}
