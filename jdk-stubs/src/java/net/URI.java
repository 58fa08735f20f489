package java.net;

import cortado.internal.Codec;
import cortado.internal.PercentCoding;

/** A reference to a resource, whose syntax has been checked. */
public final class URI implements Comparable<URI> {
    private final String text;
    private final UriParts parts;

    public URI(String text) throws URISyntaxException {
        this.text = text;
        parts = new UriParts(text);
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '%' && !PercentCoding.isEscape(text, i)) throw new URISyntaxException(text, "Malformed escape pair", i);
            if (c <= ' ' || "\"<>\\^`{|}".indexOf(c) >= 0) throw new URISyntaxException(text, "Illegal character in " + partAt(i), i);
        }
        if (text.startsWith(":")) throw new URISyntaxException(text, "Expected scheme name", 0);
        if (text.equals(parts.scheme + ":")) throw new URISyntaxException(text, "Expected scheme-specific part", text.length());
    }

    private String partAt(int index) {
        UriParts before = new UriParts(text.substring(0, index + 1));
        if (before.fragment != null) return "fragment";
        return isOpaque() ? "opaque part" : before.query != null ? "query" : before.path.isEmpty() ? "authority" : "path";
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
    public String getRawSchemeSpecificPart() { return text.split("#", 2)[0].substring(isAbsolute() ? parts.scheme.length() + 1 : 0); }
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

    public URI normalize() { return isOpaque() ? this : create(new UriParts(text).normalize().toString()); }
    public URI resolve(String reference) { return resolve(create(reference)); }
    public URI resolve(URI reference) { return isOpaque() || reference.isAbsolute() ? reference : create(new UriParts(reference.text).resolveAgainst(parts).toString()); }

    public URI relativize(URI other) {
        String base = normalize().parts.toString();
        String target = other.normalize().parts.toString();
        if (base.equals(target)) return create("");
        if (!base.endsWith("/")) base += "/";
        return target.startsWith(base) ? create(target.substring(base.length())) : other;
    }

    public URL toURL() throws MalformedURLException {
        if (!isAbsolute()) throw new IllegalArgumentException("URI is not absolute");
        return new URL(text);
    }

    public String toString() { return text; }
    public String toASCIIString() { return PercentCoding.encode(text, "/!$&'()*+,-.:;=@_~%?#[]", true, "%%%02X", Codec.UTF_8); }
    public int compareTo(URI other) { return parts.toString().compareTo(other.parts.toString()); }
    public boolean equals(Object other) { return other instanceof URI that && compareTo(that) == 0; }
    public int hashCode() { return parts.toString().hashCode(); }
}
