package java.net;

import cortado.internal.Codec;
import cortado.internal.PercentCoding;
import java.io.Serializable;

/** A reference to a resource, whose syntax has been checked. */
public final class URI implements Comparable<URI>, Serializable {
    private static final long serialVersionUID = -6052424284110960213L;

    private final String string;
    private final transient UriParts parts;

    public URI(String scheme, String host, String path, String fragment) throws URISyntaxException {
        this(scheme, host, path, null, fragment);
    }

    public URI(String scheme, String user, String host, int port, String path, String query, String fragment)
            throws URISyntaxException {
        this(scheme, host == null ? null : (user == null ? "" : user + "@") + host + (port == -1 ? "" : ":" + port),
                path, query, fragment);
    }

    public URI(String scheme, String authority, String path, String query, String fragment) throws URISyntaxException {
        this((scheme == null ? "" : scheme + ":") + quoted("//", authority, "[]") + quoted("", path, "/")
                + quoted("?", query, "/?[]") + quoted("#", fragment, "/?[]"));
        if (scheme != null && path != null && !path.isEmpty() && !path.startsWith("/")) {
            throw new URISyntaxException(string, "Relative path in absolute URI");
        }
    }

    private static String quoted(String mark, String part, String alsoLegal) {
        return part == null
                ? "" : mark + PercentCoding.encode(part, "!$&'()*+,-.:;=@_~" + alsoLegal, false, Codec.UTF_8);
    }

    public URI(String text) throws URISyntaxException {
        string = text;
        parts = new UriParts(text);
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '%' && !PercentCoding.isEscape(text, i)) {
                throw new URISyntaxException(text, "Malformed escape pair", i);
            }
            if (c <= ' ' || "\"<>\\^`{|}".indexOf(c) >= 0) {
                throw new URISyntaxException(text, "Illegal character in " + partAt(i), i);
            }
        }
        if (text.startsWith(":")) throw new URISyntaxException(text, "Expected scheme name", 0);
        if (text.equals(parts.scheme + ":")) {
            throw new URISyntaxException(text, "Expected scheme-specific part", text.length());
        }
    }

    private String partAt(int index) {
        UriParts before = new UriParts(string.substring(0, index + 1));
        if (before.fragment != null) return "fragment";
        return isOpaque() ? "opaque part" : before.query != null ? "query" : before.path.isEmpty() ? "authority"
                : "path";
    }

    public static URI create(String text) {
        try {
            return new URI(text);
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    public boolean isAbsolute() { return parts.scheme != null; }
    public boolean isOpaque() { return isAbsolute() && parts.authority == null && !parts.path.startsWith("/"); }
    public String getScheme() { return parts.scheme; }

    public String getRawSchemeSpecificPart() {
        return string.split("#", 2)[0].substring(isAbsolute() ? parts.scheme.length() + 1 : 0);
    }

    public String getRawAuthority() { return parts.hasAuthority() ? parts.authority : null; }
    public String getRawPath() { return isOpaque() ? null : parts.path; }
    public String getRawQuery() { return isOpaque() ? null : parts.query; }
    public String getRawFragment() { return parts.fragment; }
    public String getSchemeSpecificPart() { return PercentCoding.decode(getRawSchemeSpecificPart()); }
    public String getAuthority() { return PercentCoding.decode(getRawAuthority()); }
    public String getUserInfo() { return PercentCoding.decode(parts.userInfo()); }
    public String getHost() { return parts.hasAuthority() ? parts.host() : null; }
    public String getPath() { return PercentCoding.decode(getRawPath()); }
    public String getQuery() { return PercentCoding.decode(getRawQuery()); }
    public String getFragment() { return PercentCoding.decode(parts.fragment); }

    public int getPort() {
        try {
            return parts.port();
        } catch (NumberFormatException e) {
            return -1;
        }
    }

    public URI normalize() { return isOpaque() ? this : create(new UriParts(string).normalize().toString()); }
    public URI resolve(String reference) { return resolve(create(reference)); }

    public URI resolve(URI reference) {
        return isOpaque() || reference.isAbsolute()
                ? reference : create(new UriParts(reference.string).resolveAgainst(parts).toString());
    }

    public URI relativize(URI other) {
        String base = normalize().parts.toString();
        String target = other.normalize().parts.toString();
        if (base.equals(target)) return create("");
        if (!base.endsWith("/")) base += "/";
        return target.startsWith(base) ? create(target.substring(base.length())) : other;
    }

    public URL toURL() throws MalformedURLException {
        if (!isAbsolute()) throw new IllegalArgumentException("URI is not absolute");
        return new URL(string);
    }

    public String toString() { return string; }

    public String toASCIIString() {
        return PercentCoding.encode(string, "/!$&'()*+,-.:;=@_~%?#[]", true, Codec.UTF_8);
    }

    public int compareTo(URI other) { return parts.toString().compareTo(other.parts.toString()); }
    public boolean equals(Object other) { return other instanceof URI that && compareTo(that) == 0; }
    public int hashCode() { return parts.toString().hashCode(); }

    private Object readResolve() { return create(string); }
}
