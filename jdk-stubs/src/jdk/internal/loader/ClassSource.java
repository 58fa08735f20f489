package jdk.internal.loader;

import cortado.internal.Natives;
import cortado.internal.PercentCoding;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;

/** One entry of a class path: a folder or a jar on this machine, unless a subclass says otherwise. */
public class ClassSource {
    public final SourceDomain domain;
    /** The canonical path, as in a URL; a folder's ends in a slash. */
    private final String path;

    ClassSource(String location, String path) {
        this.domain = new SourceDomain(location);
        this.path = path;
    }

    static ClassSource[] of(String[] paths) {
        ClassSource[] sources = new ClassSource[paths.length];
        for (int i = 0; i < paths.length; i++) sources[i] = new ClassSource("file:".concat(escape(paths[i])), paths[i]);
        return sources;
    }

    /** A URL that ends in a slash names a folder, and any other a jar. */
    public static ClassSource[] ofUrl(URL url) {
        String text = url.toString();
        if (url.getProtocol().equals("jar") && text.endsWith("!/")) {
            return ofUrl(url(text.substring(4, text.length() - 2)));
        }
        if (!url.getProtocol().equals("file")) {
            return new ClassSource[] {new Remote(text, text.endsWith("/") ? text : "jar:" + text + "!/")};
        }
        String path = PercentCoding.decode(url.getPath());
        boolean isAsNamed = new File(path).isDirectory() == path.endsWith("/");
        return isAsNamed ? of(Natives.expandClassPath(path)) : new ClassSource[0];
    }

    private static String escape(String path) { return Natives.escapePath(path); }

    static URL url(String text) {
        try {
            return new URL(text);
        } catch (MalformedURLException e) {
            throw new IllegalArgumentException(e);
        }
    }

    /** The bytes of the class with this binary name, or null. */
    public final byte[] readClass(String name) { return read(name.replace('.', '/').concat(".class")); }

    byte[] read(String name) { return Natives.readEntry(path, name); }

    URL find(String name) {
        if (!path.endsWith("/")) {
            String entry = Natives.locateEntry(path, name);
            return entry == null ? null : url("jar:" + domain.location + "!/" + escape(entry));
        }
        try {
            Path folder = new File(path).toPath();
            Path file = folder.resolve(name).normalize();
            return file.startsWith(folder) && Files.exists(file) ? url(domain.location + escape(name)) : null;
        } catch (InvalidPathException e) {
            return null;
        }
    }

    public static URL findFirst(ClassSource[] sources, String name) {
        for (ClassSource source : sources) {
            URL url = source.find(name);
            if (url != null) return url;
        }
        return null;
    }

    public static Enumeration<URL> findAll(ClassSource[] sources, String name) {
        List<URL> urls = new ArrayList<>();
        for (ClassSource source : sources) {
            URL url = source.find(name);
            if (url != null) urls.add(url);
        }
        return Collections.enumeration(urls);
    }

    /** The library's archive and the boot class path. */
    static final class Boot extends ClassSource {
        Boot() { super("jrt:/java.base", null); }

        byte[] read(String name) { return Natives.readBootResource(name); }
        URL find(String name) { return read(name) == null ? null : url(domain.location + "/" + escape(name)); }
    }

    /** Whatever a URL can be opened on, such as a web server. */
    private static final class Remote extends ClassSource {
        private final String base;

        Remote(String location, String base) {
            super(location, null);
            this.base = base;
        }

        byte[] read(String name) {
            try (InputStream in = url(base + escape(name)).openStream()) {
                return in.readAllBytes();
            } catch (IOException e) {
                return null;
            }
        }

        URL find(String name) { return read(name) == null ? null : url(base + escape(name)); }
    }
}
