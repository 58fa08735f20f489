package java.sql;

/** A driver lacks an optional part of JDBC. */
public class SQLFeatureNotSupportedException extends SQLException {
    private static final long serialVersionUID = -1026510870282316051L;

    public SQLFeatureNotSupportedException() {}
    public SQLFeatureNotSupportedException(String message) { super(message); }
}
