package java.sql;

/** A database operation failed. */
public class SQLException extends Exception {
    private static final long serialVersionUID = 2135244094396331484L;

    private String SQLState;
    private int vendorCode;

    public SQLException() {}
    public SQLException(String reason) { super(reason); }
    public SQLException(Throwable cause) { super(cause); }
    public SQLException(String reason, Throwable cause) { super(reason, cause); }
    public SQLException(String reason, String state) { this(reason, state, 0); }

    public SQLException(String reason, String state, int vendorCode) {
        super(reason);
        SQLState = state;
        this.vendorCode = vendorCode;
    }

    public String getSQLState() { return SQLState; }
    public int getErrorCode() { return vendorCode; }
}
