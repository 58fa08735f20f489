package java.sql;

/** A session with a database. Statements and results need a JDK's library. */
public interface Connection extends AutoCloseable {
    void setAutoCommit(boolean on) throws SQLException;
    boolean getAutoCommit() throws SQLException;
    void commit() throws SQLException;
    void rollback() throws SQLException;
    String getCatalog() throws SQLException;
    boolean isClosed() throws SQLException;
    void close() throws SQLException;
}
