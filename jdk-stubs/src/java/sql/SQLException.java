package java.sql;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** A database operation failed. */
public class SQLException extends Exception implements Iterable<Throwable> {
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

    public Iterator<Throwable> iterator() {
        List<Throwable> chain = new ArrayList<>();
        for (Throwable link = this; link != null; link = link.getCause()) chain.add(link);
        return List.copyOf(chain).iterator();
    }
}
