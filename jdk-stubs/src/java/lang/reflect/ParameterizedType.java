package java.lang.reflect;

/** A type with arguments, such as `List<String>`. */
public interface ParameterizedType extends Type {
    Type[] getActualTypeArguments();
    Type getRawType();
    Type getOwnerType();
}
