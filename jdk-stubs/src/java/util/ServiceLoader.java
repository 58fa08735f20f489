package java.util;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;

/** Finds the providers that the files in META-INF/services name, and makes each one when it is first needed. */
public final class ServiceLoader<S> implements Iterable<S> {
    private final Class<S> service;
    private final ClassLoader loader;
    private final List<S> providers = new ArrayList<>();
    private final Set<String> seen = new HashSet<>();
    private final Deque<String> pending = new ArrayDeque<>();
    private Enumeration<URL> files;
    /** The constructor of the next provider, once its class is loaded. */
    private Constructor<? extends S> upcoming;

    private ServiceLoader(Class<S> service, ClassLoader loader) {
        this.service = Objects.requireNonNull(service);
        this.loader = loader != null ? loader : ClassLoader.getSystemClassLoader();
    }

    public static <S> ServiceLoader<S> load(Class<S> service) {
        return load(service, Thread.currentThread().getContextClassLoader());
    }

    public static <S> ServiceLoader<S> load(Class<S> service, ClassLoader loader) {
        return new ServiceLoader<>(service, loader);
    }

    public static <S> ServiceLoader<S> loadInstalled(Class<S> service) {
        return load(service, ClassLoader.getPlatformClassLoader());
    }

    public Optional<S> findFirst() { return iterator().hasNext() ? Optional.of(iterator().next()) : Optional.empty(); }
    public String toString() { return "java.util.ServiceLoader[" + service.getName() + "]"; }

    public void reload() {
        providers.clear();
        seen.clear();
        pending.clear();
        files = null;
        upcoming = null;
    }

    public Iterator<S> iterator() {
        return new Iterator<>() {
            private int index;

            public boolean hasNext() { return index < providers.size() || findUpcoming(); }

            public S next() {
                if (!hasNext()) throw new NoSuchElementException();
                if (index == providers.size()) providers.add(instantiate());
                return providers.get(index++);
            }
        };
    }

    private ServiceConfigurationError error(String message, Throwable cause) {
        return new ServiceConfigurationError(service.getName() + ": " + message, cause);
    }

    private boolean findUpcoming() {
        if (upcoming != null) return true;
        try {
            if (files == null) files = loader.getResources("META-INF/services/" + service.getName());
            while (pending.isEmpty() && files.hasMoreElements()) readNames(files.nextElement());
        } catch (IOException e) {
            throw error("Error accessing configuration file", e);
        }
        String name = pending.poll();
        if (name == null) return false;
        try {
            Class<?> type = Class.forName(name, false, loader);
            if (!service.isAssignableFrom(type)) throw error(name + " not a subtype", null);
            upcoming = type.asSubclass(service).getConstructor();
            return true;
        } catch (ClassNotFoundException e) {
            throw error("Provider " + name + " not found", null);
        } catch (NoSuchMethodException e) {
            throw error(name + " Unable to get public no-arg constructor", e);
        }
    }

    private void readNames(URL file) throws IOException {
        try (Reader in = new InputStreamReader(file.openStream())) {
            int number = 0;
            for (String line : in.readAllLines()) {
                String place = file + ":" + ++number + ": ";
                String name = line.split("#", 2)[0].trim();
                if (name.contains(" ") || name.contains("\t")) {
                    throw error(place + "Illegal configuration-file syntax", null);
                }
                for (int i = 0; i < name.length(); i = name.offsetByCodePoints(i, 1)) {
                    int c = name.codePointAt(i);
                    if (i == 0 ? Character.isJavaIdentifierStart(c) : c == '.' || Character.isJavaIdentifierPart(c)) {
                        continue;
                    }
                    Throwable cause = c == '\uFEFF' ? new IOException("Save the file without a byte order mark") : null;
                    throw error(place + "Illegal provider-class name: " + name, cause);
                }
                if (!name.isEmpty() && seen.add(name)) pending.add(name);
            }
        }
    }

    private S instantiate() {
        Constructor<? extends S> constructor = upcoming;
        upcoming = null;
        try {
            return constructor.newInstance();
        } catch (ReflectiveOperationException | LinkageError e) {
            Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
            throw error("Provider " + constructor.getName() + " could not be instantiated", cause);
        }
    }
}
