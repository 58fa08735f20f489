package java.util;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;

/**
 * Settings as pairs of strings. They are kept in a ConcurrentHashMap, which gives them the order they have on a JDK.
 */
public class Properties extends Hashtable<Object, Object> {
    private static final long serialVersionUID = 4112578634029874840L;

    protected volatile Properties defaults;
    private transient ConcurrentHashMap<Object, Object> map;

    public Properties() { this(null); }
    public Properties(int capacity) { map = new ConcurrentHashMap<>(capacity); }

    public Properties(Properties defaults) {
        this(8);
        this.defaults = defaults;
    }

    /** The map does not exist yet while the superclass is being deserialized. */
    private ConcurrentHashMap<Object, Object> map() { return map != null ? map : (map = new ConcurrentHashMap<>(8)); }

    void restore(Object key, Object value) { map().put(key, value); }

    public int size() { return map().size(); }
    public Object get(Object key) { return map().get(key); }
    public synchronized Object put(Object key, Object value) { return map().put(key, value); }
    public synchronized Object remove(Object key) { return map().remove(key); }
    public synchronized void clear() { map().clear(); }
    public Set<Entry<Object, Object>> entrySet() { return map().entrySet(); }
    public void forEach(BiConsumer<? super Object, ? super Object> action) { map().forEach(action); }

    public synchronized Object clone() {
        Properties twin = (Properties) super.clone();
        twin.map = new ConcurrentHashMap<>(map());
        return twin;
    }

    public Object setProperty(String key, String value) { return put(key, value); }

    public String getProperty(String key) {
        return get(key) instanceof String value ? value : defaults == null ? null : defaults.getProperty(key);
    }

    public String getProperty(String key, String fallback) {
        String value = getProperty(key);
        return value != null ? value : fallback;
    }

    private <M extends Map<String, String>> M collect(M all) {
        if (defaults != null) defaults.collect(all);
        for (Entry<Object, Object> entry : entrySet()) {
            if (entry.getKey() instanceof String key && entry.getValue() instanceof String value) all.put(key, value);
        }
        return all;
    }

    public Enumeration<?> propertyNames() { return collect(new Hashtable<>()).keys(); }
    public Set<String> stringPropertyNames() { return Collections.unmodifiableSet(collect(new HashMap<>()).keySet()); }
    public void list(PrintStream out) { out.print(listing()); }
    public void list(PrintWriter out) { out.print(listing()); }

    private String listing() {
        String end = System.lineSeparator();
        StringBuilder text = new StringBuilder("-- listing properties --").append(end);
        collect(new HashMap<>()).forEach((key, value) ->
                text.append(key + "=" + (value.length() > 40 ? value.substring(0, 37) + "..." : value) + end));
        return text.toString();
    }

    public void load(InputStream in) throws IOException {
        load(new InputStreamReader(
                Objects.requireNonNull(in, "inStream parameter is null"), StandardCharsets.ISO_8859_1));
    }

    public synchronized void load(Reader reader) throws IOException {
        PropertiesFile.read(new BufferedReader(Objects.requireNonNull(reader, "reader parameter is null")), this);
    }

    public void store(Writer writer, String comments) throws IOException { store(writer, comments, false); }

    public void store(OutputStream out, String comments) throws IOException {
        store(new OutputStreamWriter(out, StandardCharsets.ISO_8859_1), comments, true);
    }

    private synchronized void store(Writer writer, String comments, boolean asciiOnly) throws IOException {
        writer.write(PropertiesFile.write(new TreeMap<>(this), comments, asciiOnly));
        writer.flush();
    }
}
