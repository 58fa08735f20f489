package java.sql;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import jdk.internal.reflect.Reflection;

/**
 * Finds the driver for a URL. The platform loader, which defines this class, cannot see drivers: they are found
 * through the thread's context loader, and each caller gets only those that its own loader can see.
 */
public class DriverManager {
    private static final String NO_CONNECTION = "08001";
    private static final List<Driver> DRIVERS = new ArrayList<>();
    private static boolean searched;

    private DriverManager() {}

    public static void registerDriver(Driver driver) throws SQLException {
        synchronized (DRIVERS) {
            if (!DRIVERS.contains(Objects.requireNonNull(driver))) DRIVERS.add(driver);
        }
    }

    public static void deregisterDriver(Driver driver) throws SQLException {
        synchronized (DRIVERS) {
            DRIVERS.remove(driver);
        }
    }

    public static Enumeration<Driver> getDrivers() {
        return Collections.enumeration(visibleTo(Reflection.getCallerClass()));
    }

    public static Driver getDriver(String url) throws SQLException {
        for (Driver driver : visibleTo(Reflection.getCallerClass())) {
            if (driver.acceptsURL(url)) return driver;
        }
        throw new SQLException("No suitable driver", NO_CONNECTION);
    }

    public static Connection getConnection(String url) throws SQLException {
        return connect(url, new Properties(), Reflection.getCallerClass());
    }

    public static Connection getConnection(String url, Properties settings) throws SQLException {
        return connect(url, settings, Reflection.getCallerClass());
    }

    public static Connection getConnection(String url, String user, String password) throws SQLException {
        Properties settings = new Properties();
        if (user != null) settings.put("user", user);
        if (password != null) settings.put("password", password);
        return connect(url, settings, Reflection.getCallerClass());
    }

    private static Connection connect(String url, Properties settings, Class<?> caller) throws SQLException {
        if (url == null) throw new SQLException("The url cannot be null", NO_CONNECTION);
        SQLException firstFailure = null;
        for (Driver driver : visibleTo(caller)) {
            try {
                Connection connection = driver.connect(url, settings);
                if (connection != null) return connection;
            } catch (SQLException e) {
                if (firstFailure == null) firstFailure = e;
            }
        }
        throw firstFailure != null
                ? firstFailure : new SQLException("No suitable driver found for " + url, NO_CONNECTION);
    }

    private static List<Driver> visibleTo(Class<?> caller) {
        initializeDrivers();
        ClassLoader loader = caller.getClassLoader() != null
                ? caller.getClassLoader() : Thread.currentThread().getContextClassLoader();
        List<Driver> drivers;
        synchronized (DRIVERS) {
            drivers = new ArrayList<>(DRIVERS);
        }
        drivers.removeIf(driver -> initialized(driver.getClass().getName(), loader) != driver.getClass());
        return drivers;
    }

    private static Class<?> initialized(String name, ClassLoader loader) {
        try {
            return Class.forName(name, true, loader);
        } catch (ClassNotFoundException e) {
            return null;
        }
    }

    /** A driver registers itself when its class is initialized. */
    private static synchronized void initializeDrivers() {
        if (searched) return;
        searched = true;
        try {
            for (Iterator<Driver> drivers = ServiceLoader.load(Driver.class).iterator(); drivers.hasNext(); ) {
                drivers.next();
            }
        } catch (ServiceConfigurationError e) {
            // As on a JDK, a broken service file shows only as a driver that is not found.
        }
        for (String name : System.getProperty("jdbc.drivers", "").split(":")) {
            if (!name.isEmpty()) initialized(name, ClassLoader.getSystemClassLoader());
        }
    }
}
