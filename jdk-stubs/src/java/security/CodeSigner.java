package java.security;

/** Only the type of a parameter: this library reads no signatures. */
public final class CodeSigner {
    private CodeSigner() {}
}
