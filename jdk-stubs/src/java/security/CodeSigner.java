package java.security;

import cortado.internal.SerializableOnJdk;

/** Only the type of a parameter: this library reads no signatures. */
@SuppressWarnings({"serial", "exports"})
public final class CodeSigner implements SerializableOnJdk {
    private CodeSigner() {}
}
