package java.security;

import cortado.internal.SerializableOnJdk;

/** Only the type of a parameter: this library has no permissions. */
@SuppressWarnings({"serial", "exports"})
public abstract class PermissionCollection implements SerializableOnJdk {
    public PermissionCollection() {}
}
