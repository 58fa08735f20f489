package java.security;

/** Where a group of classes came from. Permissions are not enforced, as in JDK 25. */
public class ProtectionDomain {
    private final CodeSource source;

    public ProtectionDomain(CodeSource source, PermissionCollection permissions) { this.source = source; }

    public CodeSource getCodeSource() { return source; }
}
