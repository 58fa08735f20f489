package java.net;

import java.nio.file.Path;

/** The five parts of a URI reference, as they are written (RFC 3986, 3). An absent one is null; the path never is. */
final class UriParts {
    String scheme;
    String authority;
    String path;
    String query;
    String fragment;

    UriParts(String text) {
        path = text;
        fragment = cutAfter('#');
        query = cutAfter('?');
        int colon = path.indexOf(':');
        if (colon > 0 && isScheme(path.substring(0, colon))) {
            scheme = path.substring(0, colon);
            path = path.substring(colon + 1);
        }
        if (path.startsWith("//")) {
            int end = (path + "/").indexOf('/', 2);
            authority = path.substring(2, end);
            path = path.substring(end);
        }
    }

    private String cutAfter(char mark) {
        int at = path.indexOf(mark);
        String rest = at < 0 ? null : path.substring(at + 1);
        if (at >= 0) path = path.substring(0, at);
        return rest;
    }

    private static boolean isScheme(String text) {
        for (char c : text.toCharArray()) {
            if (c > 'z' || !Character.isLetterOrDigit(c) && "+-.".indexOf(c) < 0) return false;
        }
        return Character.isLetter(text.charAt(0));
    }

    boolean hasAuthority() { return authority != null && !authority.isEmpty(); }

    String userInfo() {
        return authority == null || !authority.contains("@")
                ? null : authority.substring(0, authority.lastIndexOf('@'));
    }

    String host() { return authority == null ? "" : authority.substring(authority.lastIndexOf('@') + 1, hostEnd()); }
    String pathAndQuery() { return query == null ? path : path + "?" + query; }

    /** Throws NumberFormatException. */
    int port() {
        return authority == null || hostEnd() + 1 >= authority.length()
                ? -1 : Integer.parseInt(authority.substring(hostEnd() + 1));
    }

    private int hostEnd() {
        int colon = authority.lastIndexOf(':');
        return colon > Math.max(authority.lastIndexOf('@'), authority.lastIndexOf(']')) ? colon : authority.length();
    }

    /** Fills in what this reference leaves to its base (RFC 3986, 5.2). */
    UriParts resolveAgainst(UriParts base) {
        if (scheme != null) return this;
        scheme = base.scheme;
        if (authority != null) return this;
        authority = base.authority;
        if (path.isEmpty()) {
            path = base.path;
            if (query == null) query = base.query;
        } else if (!path.startsWith("/")) {
            path = (base.path.isEmpty() && hasAuthority()
                    ? "/" : base.path.substring(0, base.path.lastIndexOf('/') + 1)) + path;
            normalize();
        }
        return this;
    }

    UriParts normalize() {
        boolean folder = path.endsWith("/") || path.endsWith("/.") || path.endsWith("/..");
        path = Path.of(path).normalize().toString();
        if (folder && !path.isEmpty() && !path.endsWith("/")) path += "/";
        return this;
    }

    public String toString() {
        return (scheme == null ? "" : scheme + ":") + (hasAuthority() ? "//" + authority : "") + pathAndQuery()
                + (fragment == null ? "" : "#" + fragment);
    }
}
