package java.lang.constant;

/** Names a class without loading it. */
public interface ClassDesc {
    static ClassDesc of(String binaryName) { return new NamedClassDesc(binaryName); }

    String descriptorString();
    String displayName();
}
