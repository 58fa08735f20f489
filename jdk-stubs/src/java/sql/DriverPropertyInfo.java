package java.sql;

/** A setting that a driver understands. */
public class DriverPropertyInfo {
    public String name;
    public String value;
    public String description;
    public boolean required;
    public String[] choices;

    public DriverPropertyInfo(String name, String value) {
        this.name = name;
        this.value = value;
    }
}
