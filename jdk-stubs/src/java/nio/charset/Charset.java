package java.nio.charset;

import cortado.internal.Codec;
import java.util.Set;

/** A named mapping between characters and bytes. Only the standard ones exist. */
public abstract class Charset implements Comparable<Charset> {
    private final String name;
    private final String[] aliases;

    protected Charset(String name, String[] aliases) {
        this.name = name;
        this.aliases = aliases;
    }

    public static Charset defaultCharset() { return Codec.DEFAULT; }
    public static boolean isSupported(String name) { return Codec.find(name) != null; }

    public static Charset forName(String name, Charset fallback) {
        return isSupported(name) ? forName(name) : fallback;
    }

    public static Charset forName(String name) {
        if (name == null) throw new IllegalArgumentException("Null charset name");
        if (!isSupported(name)) throw new UnsupportedCharsetException(name);
        return Codec.find(name);
    }

    public final String name() { return name; }
    public String displayName() { return name; }
    public final Set<String> aliases() { return Set.of(aliases); }
    public CharsetDecoder newDecoder() { return new CharsetDecoder(this) {}; }
    public final int compareTo(Charset other) { return name.compareToIgnoreCase(other.name); }
    public final boolean equals(Object other) { return other instanceof Charset that && name.equals(that.name); }
    public final int hashCode() { return name.hashCode(); }
    public final String toString() { return name; }
}
