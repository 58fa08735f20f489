package java.sql;

import java.util.Properties;

/** Connects to the databases of one kind. */
public interface Driver {
    Connection connect(String url, Properties settings) throws SQLException;
    boolean acceptsURL(String url) throws SQLException;
    DriverPropertyInfo[] getPropertyInfo(String url, Properties settings) throws SQLException;
    int getMajorVersion();
    int getMinorVersion();
    boolean jdbcCompliant();
}
