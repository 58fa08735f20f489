package java.lang.reflect;

/** Any type of the language, generic ones included. */
public interface Type {
    default String getTypeName() { return toString(); }
}
