package java.lang.constant;

import java.util.Objects;

/** The description of a class or interface. */
final class NamedClassDesc implements ClassDesc {
    private final String name;

    NamedClassDesc(String name) { this.name = Objects.requireNonNull(name); }

    public String descriptorString() { return "L" + name.replace('.', '/') + ";"; }
    public String displayName() { return name.substring(name.lastIndexOf('.') + 1); }
    public boolean equals(Object other) { return other instanceof NamedClassDesc that && name.equals(that.name); }
    public int hashCode() { return name.hashCode(); }
    public String toString() { return "ClassDesc[" + displayName() + "]"; }
}
