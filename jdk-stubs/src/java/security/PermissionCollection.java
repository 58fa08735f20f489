package java.security;

/** Only the type of a parameter: this library has no permissions. */
public abstract class PermissionCollection {
    public PermissionCollection() {}
}
