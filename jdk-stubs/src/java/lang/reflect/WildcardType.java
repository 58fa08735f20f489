package java.lang.reflect;

/** A type argument such as `? extends Number`. */
public interface WildcardType extends Type {
    Type[] getUpperBounds();
    Type[] getLowerBounds();
}
