package java.net;

import java.io.Closeable;
import java.io.IOException;
import java.security.SecureClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Enumeration;
import java.util.List;
import java.util.Objects;
import jdk.internal.loader.ClassSource;

/** Loads classes from folders and jars that are given as URLs. */
public class URLClassLoader extends SecureClassLoader implements Closeable {
    static {
        registerAsParallelCapable();
    }

    private final List<URL> urls = new ArrayList<>();
    /** What the first `opened` URLs lead to. The others are looked at when something is next searched for. */
    private ClassSource[] sources = {};
    private int opened;
    private volatile boolean closed;

    public URLClassLoader(URL[] urls) { this(urls, getSystemClassLoader()); }
    public URLClassLoader(URL[] urls, ClassLoader parent) { this(null, urls, parent); }

    public URLClassLoader(String name, URL[] urls, ClassLoader parent) {
        super(name, parent);
        for (URL url : urls) this.urls.add(Objects.requireNonNull(url));
    }

    public static URLClassLoader newInstance(URL[] urls) { return new URLClassLoader(urls); }

    public static URLClassLoader newInstance(URL[] urls, ClassLoader parent) {
        return new URLClassLoader(urls, parent);
    }

    public URL[] getURLs() { return urls.toArray(new URL[0]); }
    public void close() throws IOException { closed = true; }

    protected void addURL(URL url) {
        synchronized (urls) {
            if (url != null && !urls.contains(url)) urls.add(url);
        }
    }

    private ClassSource[] sources() {
        synchronized (urls) {
            while (opened < urls.size()) {
                ClassSource[] more = ClassSource.ofUrl(urls.get(opened++));
                sources = Arrays.copyOf(sources, sources.length + more.length);
                System.arraycopy(more, 0, sources, sources.length - more.length, more.length);
            }
            return closed ? new ClassSource[0] : sources;
        }
    }

    protected Class<?> findClass(String name) throws ClassNotFoundException {
        for (ClassSource source : sources()) {
            byte[] bytes = source.readClass(name);
            if (bytes != null) return defineClass(name, bytes, 0, bytes.length, source.domain);
        }
        throw new ClassNotFoundException(name);
    }

    public URL findResource(String name) { return ClassSource.findFirst(sources(), name); }

    public Enumeration<URL> findResources(String name) throws IOException {
        return ClassSource.findAll(sources(), name);
    }
}
